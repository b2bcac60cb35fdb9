package build

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Fingerprint changes when anything that went into the build does: the code,
// its headers and imports, the toolchain, or the way it is judged.
func (a *Artifact) Fingerprint(ctx context.Context) (string, error) {
	paths := slices.Concat(a.Imports, a.Tools)
	if a.listFiles != nil {
		listed, err := a.listFiles(ctx)
		if err != nil {
			return "", fmt.Errorf("cannot list the files of %s: %w", a.Name, err)
		}
		paths = append(paths, listed...)
	}
	o := a.Options
	return digestOf(fmt.Sprintln(o.TimeLimit, o.MemoryMB, o.OutputMB, o.PyPy, o.LastNumber), paths, a.Code)
}

// CodeFingerprint changes only when the program's own code does.
func (a *Artifact) CodeFingerprint() (string, error) {
	if a.RunsFrom != nil { // the Code of a command has every file that it names, even a log
		return digestOf("", a.RunsFrom, "")
	}
	return digestOf("", a.Imports, a.Code)
}

func digestOf(limits string, paths []string, code string) (string, error) {
	hash := sha256.New()
	fmt.Fprint(hash, limits)
	for _, path := range paths {
		contents, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		// Folders are left out, so that shards agree wherever they run.
		fmt.Fprintf(hash, "%q %x\n", filepath.Base(path), sha256.Sum256(contents))
	}
	fmt.Fprint(hash, code)
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}
