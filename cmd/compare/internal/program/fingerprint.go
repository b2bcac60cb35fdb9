package program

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
func (p *Program) Fingerprint() (string, error) {
	var digests []string
	for _, path := range slices.Concat(p.imports, p.tools) {
		contents, err := os.ReadFile(path)
		if err != nil {
			return "", err
		}
		digests = append(digests, fmt.Sprintf("%s %x", filepath.Base(path), sha256.Sum256(contents)))
	}
	// Folders are left out and the order is fixed, so that shards agree wherever they run.
	slices.Sort(digests)
	return p.digest(p.Options.MemoryMB, fmt.Sprintf("%q\n%s", slices.Compact(digests), p.code)), nil
}

// FirstFingerprint is the fingerprint that the first release gave the program:
// of its own code alone, and with 512 MB for every language.
func (p *Program) FirstFingerprint() string { return p.digest(cmp.Or(p.asked.MemoryMB, 512), p.code) }

func (p *Program) digest(memoryMB int, code string) string {
	o := p.Options
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%v %d %d %t %t\n%s", o.TimeLimit, memoryMB, o.OutputMB, o.PyPy, o.LastNumber, code)))
}
