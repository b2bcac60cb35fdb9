package measure

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/mod/modfile"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure/revision"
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

	Rounds   int
	Turn     time.Duration
	Progress func(done, total int)
}

// Run builds both in a temporary folder, and alternates them round by round. For
// each benchmark it returns the revision's series and row, and then the working tree's.
func (a Against) Run(ctx context.Context) (series []Series, rows []Row, err error) {
	if err := a.choosePackage(ctx); err != nil {
		return nil, nil, err
	}
	temp, err := os.MkdirTemp("", "yutdiff-")
	if err != nil {
		return nil, nil, err
	}
	defer os.RemoveAll(temp)
	binaries, err := revision.Build(ctx, a.Revision, a.Package, temp)
	if err != nil {
		return nil, nil, err
	}
	sides, names, err := a.discover(ctx, binaries)
	if err != nil {
		return nil, nil, err
	}
	for i, name := range names {
		progress := func(done int) { a.Progress(i*a.Rounds+done, len(names)*a.Rounds) }
		pair, err := a.measure(ctx, sides, name, progress)
		if err != nil {
			return nil, nil, err
		}
		series = append(series, pair...)
		rows = append(rows, SummarizePair(pair)...)
	}
	return series, rows, ctx.Err()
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
		side := &testBinary{Binary: binary}
		if err := side.discover(ctx, a.pattern()); err != nil {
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

// measure returns a series for each side that has the benchmark.
func (a Against) measure(ctx context.Context, sides []*testBinary, name string, progress func(int)) ([]Series, error) {
	sides = slices.DeleteFunc(slices.Clone(sides), func(side *testBinary) bool { return !slices.Contains(side.names, name) })
	var contenders []Contender
	for _, side := range sides {
		contenders = append(contenders, Contender{
			Name:    namePrefix.ReplaceAllString(name, "") + "@" + side.Revision,
			Measure: func(ctx context.Context) (Sample, error) { return side.measure(ctx, name, a.Turn) },
		})
	}
	pair, err := Rounds(ctx, contenders, a.Rounds, progress)
	for i := range pair {
		pair[i].Revision, pair[i].Benchmark, pair[i].Package = sides[i].Revision, name, sides[i].pkg
	}
	return pair, err
}
