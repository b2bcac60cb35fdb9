package revision

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/text"
)

// hasCommand reports whether the Setup does some work, which any advice must keep.
func (c *checkout) hasCommand() bool { return c.Setup != "" && !c.givesIgnoredFiles() }

// setupAdvice shows the ways on. The command gives the copy today's files, and may be "" if there is none.
func (c *checkout) setupAdvice(command string) string {
	advice := "Give --setup a command that makes such files in the copy of the commit, such as " + text.Command("--setup", "go generate ./...")
	if c.hasCommand() {
		advice = "Add to " + text.Command("--setup", c.Setup) + " a step that makes such files in the copy of the commit"
	}
	advice += ". If they are data that no code of the repository makes, so that today's files suit both sides, "
	if command == "" {
		return advice + "let --setup copy them from " + c.root
	}
	if c.hasCommand() {
		command = grouped(c.Setup) + " && " + command
	}
	return advice + "give " + text.Command("--setup", command)
}

// grouped puts parentheses around several commands, so that a cd or a semicolon among them does not affect what follows.
func grouped(command string) string {
	if strings.ContainsAny(command, ";&|\n") {
		return "(" + command + ")"
	}
	return command
}

// commandForData is copyCommand for files that the build does not need.
func (c *checkout) commandForData(paths []string) string {
	hasTracked := slices.ContainsFunc(paths, func(path string) bool { return !c.isIgnored(path) })
	if c.hasCommand() || hasTracked {
		return c.copyCommand(paths)
	}
	return idleCommand()
}

// copyCommand returns a Setup that copies some files which the copy lacks, or "" if there is no short one.
func (c *checkout) copyCommand(paths []string) string {
	var tops, commands []string
	for _, path := range paths {
		tops = append(tops, c.withItsFolder(path))
	}
	tops = distinct(tops)
	if len(tops) > mostNamed || runtime.GOOS == "windows" {
		return ""
	}
	for _, top := range tops {
		// The copy may have an ignored folder only because its benchmarks have made it.
		if folder := filepath.Dir(top); c.lacks(folder) || c.isIgnored(folder) {
			commands = append(commands, text.Command("mkdir", "-p", fromHere(folder)))
		}
		commands = append(commands, text.Command("cp", "-R", top, fromHere(top)))
	}
	return strings.Join(commands, " && ")
}

// withItsFolder returns the ignored folder that holds a file, or else the file. It returns
// no folder that the copy has when Setup runs, since cp would put today's inside it.
func (c *checkout) withItsFolder(path string) string {
	folder := filepath.Dir(path)
	if c.isIgnored(folder) && c.lacks(folder) && !isWithin(folder, currentFolder()) {
		return c.withItsFolder(folder)
	}
	return path
}
