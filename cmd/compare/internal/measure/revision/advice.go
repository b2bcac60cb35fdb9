package revision

import (
	"path/filepath"
	"slices"

	"github.com/yutdiff/yutdiff/internal/text"
)

// setupAdvice shows the ways on. It takes the words for how to share today's files.
func (c *checkout) setupAdvice(sharing string) string {
	making := "Give --setup the command that makes such files, such as " + text.Command("--setup", "go generate ./...") + " or --setup make"
	if c.Setup != "" && !c.givesIgnoredFiles() {
		making = "Add to --setup a step that makes such files"
	}
	return making + ". If the repository has its own generator, the command must build it. Run it in the working tree too. " +
		"Share today's files only if no code of the repository makes them, since a slowdown in that code would pass. " +
		"To share them, " + sharing
}

// sharingData says how to share some files that the build does not need.
func (c *checkout) sharingData(paths []string) string {
	hasTracked := slices.ContainsFunc(paths, func(path string) bool { return !c.isIgnored(path) })
	if c.Setup != "" || hasTracked {
		return sharingByCopy()
	}
	return "give --setup " + idleCommand()
}

// sharingByCopy names no file, since a pasted copy of a generated one would let a slowdown pass.
func sharingByCopy() string {
	command := text.Command("cp", "-R", filepath.Join(currentFolder(), "FILE"), "FILE")
	return "let --setup copy each as " + command + " does, or its folder if the commit lacks that"
}
