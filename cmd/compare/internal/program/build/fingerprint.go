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
	hash := sha256.New()
	fmt.Fprintln(hash, o.TimeLimit, o.MemoryMB, o.OutputMB, o.PyPy, o.LastNumber)
	for _, path := range paths {
		contents, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		// Folders are left out, so that shards agree wherever they run.
		fmt.Fprintf(hash, "%q %x\n", filepath.Base(path), sha256.Sum256(contents))
	}
	fmt.Fprint(hash, a.Code)
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}
