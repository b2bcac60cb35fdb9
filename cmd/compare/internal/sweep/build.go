package sweep

import (
	"os"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
)

// A Build identifies the code that is swept. State from another build is refused.
type Build struct {
	Digest string
	// FirstDigest is what the first release called this build, if that is known.
	FirstDigest string
}

// ThisExecutable returns the build of the built-in solvers.
func ThisExecutable() (Build, error) {
	path, err := os.Executable()
	if err != nil {
		return Build{}, err
	}
	binary, err := os.ReadFile(path)
	return Build{Digest: digest(binary)}, err
}

// BuildOf returns the build of a program.
func BuildOf(p *program.Program) (Build, error) {
	fingerprint, err := p.Fingerprint()
	return Build{Digest: fingerprint, FirstDigest: p.FirstFingerprint()}, err
}
