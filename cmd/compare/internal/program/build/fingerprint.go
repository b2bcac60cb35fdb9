package build

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
)

// Fingerprint changes when anything that went into the build does: the code,
// its headers and imports, the toolchain, or the way it is judged.
func (a *Artifact) Fingerprint() (string, error) {
	var digests []string
	for _, path := range slices.Concat(a.Imports, a.Tools) {
		contents, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		digests = append(digests, fmt.Sprintf("%s %x", filepath.Base(path), sha256.Sum256(contents)))
	}
	// Folders are left out and the order is fixed, so that shards agree wherever they run.
	slices.Sort(digests)
	return a.digest(a.Options.MemoryMB, fmt.Sprintf("%q\n%s", slices.Compact(digests), a.Code)), nil
}

// FirstFingerprint is the fingerprint that the first release gave the program:
// of its own code alone, and with 512 MB for every language.
func (a *Artifact) FirstFingerprint() string { return a.digest(cmp.Or(a.asked.MemoryMB, 512), a.Code) }

func (a *Artifact) digest(memoryMB int, code string) string {
	o := a.Options
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%v %d %d %t %t\n%s", o.TimeLimit, memoryMB, o.OutputMB, o.PyPy, o.LastNumber, code)))
}
