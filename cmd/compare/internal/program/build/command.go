package build

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// maxNamedFile is the largest file of a command that is read.
const maxNamedFile = 64 << 20

// adopt takes a command as it is. It runs in the current folder, as it would
// from a shell, unless it or a file that it names mentions input.txt: supplying
// that takes a folder of our own.
func (a *Artifact) adopt(ctx context.Context, command []string) error {
	if len(command) == 0 {
		return errors.New("no command after --")
	}
	executable, err := exec.LookPath(command[0])
	if err != nil {
		return fmt.Errorf("cannot run %s: %w", command[0], errors.Unwrap(err))
	}
	a.allow(DefaultTimeLimit, DefaultMemoryMB)
	a.Tools, a.RunsFrom = []string{executable}, []string{executable}
	if len(command) > 1 {
		a.unknown = "it is a command with arguments"
	}
	a.Code = strings.Join(command, "\x00")
	a.AllSource = a.Code
	absolute := slices.Clone(command)
	for i, word := range command {
		info, err := os.Stat(word)
		if err != nil || i == 0 && filepath.Base(word) == word {
			continue
		}
		absolute[i], err = filepath.Abs(word)
		if err != nil {
			return err
		}
		if info.Mode().IsRegular() {
			if err := a.takeIn(ctx, absolute[i], info.Size()); err != nil {
				return err
			}
		}
	}
	a.RunsFrom = append(a.RunsFrom, a.Imports...)
	if err := a.keepNodesOutput(); err != nil {
		return err
	}
	if name := strings.TrimSuffix(filepath.Base(executable), ".exe"); name == "node" || name == "nodejs" {
		node, _ := filepath.Abs(executable) // it was found, so there is a current folder
		if err := (&builder{Artifact: a, ctx: ctx}).tryPreloads(node); err != nil {
			return err
		}
	}
	a.Argv, a.InPlace = command, true
	if strings.Contains(a.Code, InputFile) {
		a.Argv, a.InPlace, a.Paths = absolute, false, []string{InputFile}
	}
	return nil
}

// takeIn makes a file that the command names, and what that imports, part of the program.
func (a *Artifact) takeIn(ctx context.Context, file string, size int64) error {
	a.Tools = append(a.Tools, file)
	_, isScript := interpreters[filepath.Ext(file)]
	if isScript || IsSource(file) || isExecutable(file) || filepath.Ext(file) == ".jar" { // any other may be its log
		a.RunsFrom = append(a.RunsFrom, file)
	}
	if size > maxNamedFile {
		return nil
	}
	contents, err := os.ReadFile(file)
	a.Code += string(contents)
	if IsSource(file) {
		a.AllSource += string(contents)
		file = linkTarget(file)
		for _, path := range slices.Sorted(maps.Keys(importsOf(ctx, file, string(contents)))) {
			a.Imports = append(a.Imports, filepath.Join(filepath.Dir(file), path))
		}
	}
	return err
}
