package measure

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/perf/benchfmt"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/program"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// Revisions compares the solvers of a git revision with those of the working tree.
type Revisions struct {
	Against  string
	Solvers  []string // or none, for all that both have
	Rounds   int
	Turn     time.Duration
	Seed     uint64
	Progress func(done, total int)
}

// A build is the compare command of one revision.
type build struct{ revision, binary string }

// Run builds both in a temporary folder, and alternates them round by round. It
// returns two series and two rows for each solver, the revision's first.
func (r Revisions) Run(ctx context.Context) (series []Series, rows []Row, err error) {
	temp, err := os.MkdirTemp("", "yutdiff-")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(temp)
	builds, err := r.buildBoth(ctx, temp)
	if err != nil {
		return nil, nil, err
	}
	solvers, err := r.commonSolvers(ctx, builds)
	if err != nil {
		return nil, nil, err
	}
	for i, solver := range solvers {
		subjects := []Subject{r.subject(ctx, builds[0], solver), r.subject(ctx, builds[1], solver)}
		pair, err := Rounds(ctx, subjects, r.Rounds, func(done int) { r.Progress(i*r.Rounds+done, len(solvers)*r.Rounds) })
		if err != nil {
			return nil, nil, err
		}
		rows = append(rows, summarize(pair, comparePairs)...)
		for side := range pair {
			pair[side].Name, pair[side].Revision = solver, builds[side].revision
		}
		series = append(series, pair...)
	}
	return series, rows, ctx.Err()
}

// output runs a command, and puts what it said into any error.
func output(ctx context.Context, name string, args ...string) ([]byte, error) {
	out, err := exec.CommandContext(ctx, name, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("%s: %w: %s", filepath.Base(name), err, strings.Join(strings.Fields(string(exit.Stderr)), " "))
	}
	return out, err
}

func (r Revisions) buildBoth(ctx context.Context, temp string) ([]build, error) {
	top, err := output(ctx, "git", "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, fmt.Errorf("--against works in a clone of yutdiff: %w", err)
	}
	root := strings.TrimSpace(string(top))
	short, err := output(ctx, "git", "rev-parse", "--short", "--verify", "--end-of-options", r.Against+"^{commit}")
	if err != nil {
		return nil, fmt.Errorf("%q is no revision of %s", r.Against, root)
	}
	commit, source := strings.TrimSpace(string(short)), filepath.Join(temp, "source")
	// An archive, unlike a worktree, leaves no trace in the repository.
	archive, err := output(ctx, "git", "-C", root, "archive", "--format=zip", commit)
	if err != nil {
		return nil, err
	}
	files, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		return nil, err
	}
	if err := os.CopyFS(source, files); err != nil {
		return nil, err
	}
	builds := []build{{commit, filepath.Join(temp, "old.exe")}, {"tree", filepath.Join(temp, "new.exe")}}
	for i, dir := range []string{source, root} {
		// With these flags the same code gives the same binary.
		if _, err := output(ctx, "go", "build", "-C", dir, "-trimpath", "-buildvcs=false", "-o", builds[i].binary, "./cmd/compare"); err != nil {
			return nil, fmt.Errorf("cannot build %s: %w", []string{r.Against, "the working tree"}[i], err)
		}
	}
	return builds, nil
}

func (r Revisions) commonSolvers(ctx context.Context, builds []build) ([]string, error) {
	solvers := r.Solvers
	for _, b := range builds {
		completions, err := output(ctx, b.binary, "__complete", "solve", "--impl", "")
		if err != nil {
			return nil, err
		}
		has := regexp.MustCompile(`(?m)^\w+`).FindAllString(string(completions), -1)
		if solvers == nil {
			solvers = has
		}
		lacks := func(solver string) bool { return !slices.Contains(has, solver) }
		if i := slices.IndexFunc(r.Solvers, lacks); i >= 0 {
			return nil, fmt.Errorf("no solver is named %q in %s: choose from %s", r.Solvers[i], b.revision, strings.Join(has, ", "))
		}
		solvers = slices.DeleteFunc(solvers, lacks)
	}
	return solvers, nil
}

// subject measures a solver through its own build's bench command, in a new
// process each round. A sample is the median of that process's shorter rounds.
func (r Revisions) subject(ctx context.Context, b build, solver string) Subject {
	s, seed := Subject{Name: solver + "@" + b.revision, Verdict: program.AC}, r.Seed
	for _, c := range suite.Cases()[:suite.NamedTier] {
		if answer, err := output(ctx, b.binary, "solve", "--impl", solver, cases.Format(c.Dice)); err != nil {
			s.Verdict = program.RTE
		} else if strings.TrimSpace(string(answer)) != strconv.Itoa(c.Want) {
			s.Verdict = program.WA
		}
	}
	s.Measure = func(ctx context.Context) (Sample, error) {
		if s.Verdict != program.AC { // its bench would write no samples
			return Sample{}, &program.Failure{Verdict: s.Verdict}
		}
		seed++
		file := b.binary + ".txt"
		if _, err := output(ctx, b.binary, "bench", "--impl", solver, "--seed", fmt.Sprint(seed), "--out", file,
			"--rounds", fmt.Sprint(MinRounds), "--turn", max(r.Turn/MinRounds, time.Millisecond).String()); err != nil {
			return Sample{}, err
		}
		return medianSample(file)
	}
	return s
}

func medianSample(path string) (Sample, error) {
	var (
		seconds []float64
		games   int
	)
	files := benchfmt.Files{Paths: []string{path}}
	for files.Scan() {
		if result, ok := files.Result().(*benchfmt.Result); ok {
			value, _ := result.Value("sec/op")
			seconds, games = append(seconds, value), games+result.Iters
		}
	}
	if len(seconds) == 0 {
		return Sample{}, errors.Join(errors.New("a build's bench command wrote no samples"), files.Err())
	}
	return Sample{Games: games, Elapsed: time.Duration(summaryOf(seconds).Center * float64(games) * float64(time.Second))}, nil
}
