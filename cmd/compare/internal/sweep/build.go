package sweep

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
)

// A Build identifies the code that is swept. State from another build is refused.
type Build struct {
	Digest string
	// Unknown, if set, says why Digest may stay the same when what runs does not.
	Unknown string

	running map[string]os.FileInfo // the files that each run reads anew, as they were at the start
}

// errChanged ends a sweep whose program was rebuilt or edited.
var errChanged = errors.New("changed during the sweep, which stops here: what its first build had checked is kept")

func (b Build) checkUnchanged() error {
	for path, then := range b.running {
		now, err := os.Stat(path)
		if err != nil || !os.SameFile(then, now) || !now.ModTime().Equal(then.ModTime()) || now.Size() != then.Size() {
			return fmt.Errorf("%s %w", path, errChanged)
		}
	}
	return nil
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
func BuildOf(ctx context.Context, p *program.Program) (Build, error) {
	running := map[string]os.FileInfo{}
	for _, path := range p.RunsFrom {
		info, err := os.Stat(path)
		if err != nil {
			return Build{}, err
		}
		running[path] = info
	}
	fingerprint, err := p.Fingerprint(ctx)
	return Build{Digest: fingerprint, Unknown: p.Unknown(), running: running}, err
}
