package sweep

import (
	"context"
	"os"
	"path/filepath"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/program"
)

// A Subject is a solver, and what identifies its code.
type Subject struct {
	Solver harness.Solver
	Build  string // state from another build is refused
	// FirstBuild is what the first release called this build, if that is known.
	FirstBuild string
}

// OfSolver makes a subject of a built-in solver, whose build is this executable.
func OfSolver(s harness.Solver) (Subject, error) {
	path, err := os.Executable()
	if err != nil {
		return Subject{}, err
	}
	binary, err := os.ReadFile(path)
	return Subject{Solver: s, Build: digest(binary)}, err
}

// OfProgram makes a subject of a program, whose runs end when ctx is done.
func OfProgram(ctx context.Context, entry program.Entry) (Subject, error) {
	p := entry.Program
	build, err := p.Fingerprint()
	s := Subject{Solver: p.Solver(ctx), Build: build, FirstBuild: p.FirstFingerprint()}
	if entry.Source.File != "" { // so that shards agree on it, from whatever folder they run
		s.Solver.Name = filepath.Base(p.Name)
	}
	return s, err
}
