package program

import (
	"crypto/sha256"
	"errors"
	"fmt"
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
func (p *Program) adopt(command []string) error {
	if len(command) == 0 {
		return errors.New("no command after --")
	}
	if _, err := exec.LookPath(command[0]); err != nil {
		return fmt.Errorf("cannot run %s: %w", command[0], errors.Unwrap(err))
	}
	p.code = strings.Join(command, "\x00")
	absolute := slices.Clone(command)
	for i, word := range command {
		info, err := os.Stat(word)
		if err != nil || i == 0 && filepath.Base(word) == word {
			continue
		}
		if absolute[i], err = filepath.Abs(word); err != nil {
			return err
		}
		if info.Mode().IsRegular() && info.Size() <= maxNamedFile {
			contents, err := os.ReadFile(word)
			if err != nil {
				return err
			}
			p.code += string(contents)
		}
	}
	p.argv, p.inPlace = command, true
	if strings.Contains(p.code, inputFile) {
		p.argv, p.inPlace = absolute, false
	}
	return nil
}

// Fingerprint changes when the program's code or the way it is judged does.
func (p *Program) Fingerprint() string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%v %d %d %t %t\n%s",
		p.Options.TimeLimit, p.Options.MemoryMB, p.Options.OutputMB, p.Options.PyPy, p.Options.LastNumber, p.code)))
}
