package measure

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/modfile"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure/revision"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
)

const (
	ownModule = "github.com/yutdiff/yutdiff"
	// solverBenchmark is how the name of a built-in solver's benchmark begins, in every release.
	solverBenchmark = "BenchmarkUniform/impl="
)

// Against compares the Go benchmarks of a package at a git revision with those of the working tree.
type Against struct {
	Revision string
	// Package is a folder or an import path. If it is empty, it is the built-in
	// solvers in a clone of yutdiff, and the current folder anywhere else.
	Package string
	Pattern string   // as for go test -bench; empty for all
	Solvers []string // in place of Pattern, for the built-in solvers

	Rounds int
	Turn   time.Duration
	// TimeLimit is for one process, or 0 for the usual.
	TimeLimit time.Duration
	// Margin is the largest change that may be called no difference.
	Margin   float64
	Progress func(done, total int)
}

// A Review is what came of comparing two revisions.
type Review struct {
	Names []string // of every benchmark that either side has
	// For each benchmark that was finished, these hold the revision's and then the working tree's.
	Series []Series
	Rows   []Row
	// Compared are those of Names that have a ratio.
	Compared []string
	OfGames  bool // an operation of each is one game
}

// Rest returns the names of the benchmarks that were not compared.
func (r Review) Rest() []string {
	return slices.DeleteFunc(slices.Clone(r.Names), func(name string) bool { return slices.Contains(r.Compared, name) })
}

// Run builds both sides, and alternates them round by round. With an error, the review holds what was finished.
func (a Against) Run(ctx context.Context) (review Review, err error) {
	if err := a.choosePackage(ctx); err != nil {
		return review, err
	}
	temp, err := os.MkdirTemp("", "yutdiff-")
	if err != nil {
		return review, err
	}
	defer os.RemoveAll(temp)
	if temp, err = filepath.Abs(temp); err != nil {
		return review, err
	}
	binaries, err := revision.Build(ctx, a.Revision, a.Package, temp)
	if err != nil {
		return review, err
	}
	sides, names, err := a.discover(ctx, binaries)
	if err != nil {
		return review, err
	}
	review.OfGames = true
	for _, name := range names {
		review.Names = append(review.Names, shortName(name))
		review.OfGames = review.OfGames && strings.Contains(name, "/impl=")
	}
	for i, name := range names {
		progress := func(done int) { a.Progress(i*a.Rounds+done, len(names)*a.Rounds) }
		pair, err := a.measure(ctx, sides, name, progress)
		if err != nil {
			return review, err
		}
		rows := SummarizePair(pair, a.Margin)
		review.Series, review.Rows = append(review.Series, pair...), append(review.Rows, rows...)
		if len(rows) == 2 && rows[1].Time != nil && rows[1].Time.Comparison != nil {
			review.Compared = append(review.Compared, shortName(name))
		}
	}
	return review, ctx.Err()
}

func (a *Against) choosePackage(ctx context.Context) error {
	if a.Package != "" {
		return nil
	}
	root, err := revision.Root(ctx, "")
	if err != nil {
		return err
	}
	goMod, _ := os.ReadFile(filepath.Join(root, "go.mod")) // the module may lie further down
	if modfile.ModulePath(goMod) != ownModule {
		a.Package = "."
		if len(a.Solvers) > 0 {
			return fmt.Errorf("--impl names solvers of yutdiff, and %s is no clone of it: choose benchmarks with --pkg and --bench", root)
		}
		return nil
	}
	a.Package = filepath.Join(root, "bench")
	if a.Pattern == "" {
		a.Pattern = "^BenchmarkUniform$"
	}
	return nil
}

// discover returns the two sides, and the benchmarks that either has.
func (a Against) discover(ctx context.Context, binaries [2]revision.Binary) (sides []*testBinary, names []string, err error) {
	for _, binary := range binaries {
		side := &testBinary{Binary: binary, pattern: a.pattern(), timeLimit: a.TimeLimit}
		if err := side.discover(ctx); err != nil {
			return nil, nil, err
		}
		sides = append(sides, side)
		for _, name := range side.names {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	if len(a.Solvers) > 0 {
		names, err = a.solverBenchmarks(sides)
		return sides, names, err
	}
	if len(names) == 0 {
		return nil, nil, fmt.Errorf("no benchmark of %s matches %q: --pkg names the package, and --bench its benchmarks", a.Package, a.pattern())
	}
	return sides, names, nil
}

func (a Against) pattern() string {
	if a.Pattern == "" {
		return "."
	}
	return a.Pattern
}

// solverBenchmarks returns the benchmarks of the solvers that were named, which both sides must have.
func (a Against) solverBenchmarks(sides []*testBinary) (names []string, err error) {
	for _, solver := range a.Solvers {
		name := solverBenchmark + strings.TrimSpace(solver)
		for _, side := range sides {
			if !slices.Contains(side.names, name) {
				choices := strings.ReplaceAll(strings.Join(side.names, ", "), solverBenchmark, "")
				return nil, fmt.Errorf("no solver is named %q in %s: choose from %s", solver, side.Revision, choices)
			}
		}
		names = append(names, name)
	}
	return names, nil
}

var namePrefix = regexp.MustCompile(`^(` + solverBenchmark + `|Benchmark)`)

func shortName(benchmark string) string {
	return cmp.Or(namePrefix.ReplaceAllString(benchmark, ""), benchmark)
}

// measure returns a series for each side that has the benchmark.
func (a Against) measure(ctx context.Context, sides []*testBinary, name string, progress func(int)) ([]Series, error) {
	// Each sample takes two turns and a process. Slow processes get fewer rounds, and not more time.
	const mostTurnsPerSample = 5
	deadline := time.Now().Add(mostTurnsPerSample * 2 * time.Duration(a.Rounds) * a.Turn)
	var (
		samplers   []*sampler
		contenders []Contender
	)
	for _, side := range sides {
		if !slices.Contains(side.names, name) {
			continue
		}
		s := &sampler{testBinary: side, name: name, turn: a.Turn}
		err := s.calibrate(ctx)
		if _, failed := errors.AsType[*verdict.Failure](err); err != nil && !failed { // a failure comes again in the first round
			return nil, err
		}
		samplers = append(samplers, s)
		contenders = append(contenders, Contender{Name: shortName(name) + "@" + side.Revision, Measure: s.measure})
	}
	if len(samplers) == 2 {
		shareIterations(samplers[0], samplers[1])
	}
	pair, err := roundsWhile(ctx, contenders, func(done int) bool {
		progress(done)
		return done < a.Rounds && (done < MinRounds || time.Now().Before(deadline))
	})
	for i := range pair {
		pair[i].Revision, pair[i].Benchmark, pair[i].Package = samplers[i].Revision, name, samplers[i].pkg
	}
	return pair, err
}
