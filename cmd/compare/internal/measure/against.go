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
	Setup   string   // a command that prepares the revision's copy for its build, or empty

	Gate   *Gate // or nil
	Rounds int   // or 0 for as many as are needed
	Turn   time.Duration
	// TimeLimit is for one process, or 0 for the usual.
	TimeLimit time.Duration
	Progress  func(benchmark string, rounds int)
	Copying   func(status string) // if set, it is told how far a long copying has come
}

// A Review is what came of comparing two revisions.
type Review struct {
	Names []string // of every benchmark that either side has
	// For each benchmark that was finished, these hold the revision's and then the working tree's.
	Series []Series
	Rows   []Row
	// Compared are those of Names that have a ratio.
	Compared []string
	OfGames  bool     // an operation of each is one game
	Gate     *Gate    // or nil
	Notes    []string // on how the revision was built, what it may lack, and the benchmarks that have no row
	// LacksFile is set if a benchmark was not compared, and today's does not work in the revision's copy either.
	LacksFile bool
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
	temp, err := makeTemp()
	if err != nil {
		return review, err
	}
	defer os.RemoveAll(temp)
	if temp, err = filepath.Abs(temp); err != nil {
		return review, err
	}
	binaries, err := revision.Build(ctx, revision.Request{Revision: a.Revision, Package: a.Package, Setup: a.Setup, Temp: temp, Copying: a.Copying})
	if err != nil {
		return review, err
	}
	sides, names, err := a.discover(ctx, binaries)
	if err != nil {
		return review, err
	}
	review = Review{OfGames: true, Gate: a.Gate, Notes: sides[0].Notes}
	for _, name := range names {
		review.Names = append(review.Names, shortName(name))
		review.OfGames = review.OfGames && strings.Contains(name, "/impl=")
	}
	var uncompared []string
	for _, name := range names {
		pair, err := a.measure(ctx, sides, name)
		if err != nil {
			return review, err
		}
		rows := SummarizePair(pair, a.Gate)
		if len(rows) == 2 && rows[1].Time != nil && rows[1].Time.Comparison != nil {
			review.Compared = append(review.Compared, shortName(name))
		} else {
			uncompared = append(uncompared, name)
			rows[len(rows)-1].Skip = describeSkip(sides, name)
		}
		review.Series, review.Rows = append(review.Series, pair...), append(review.Rows, rows...)
	}
	review.explainLosses(ctx, sides[0], sides[1], uncompared)
	for _, name := range neverTimed(sides) {
		review.Names = append(review.Names, shortName(name))
		review.Notes = append(review.Notes, describeSkip(sides, name))
	}
	if len(names) == 0 {
		return review, errors.New("there is nothing to compare, since every benchmark that matches has skipped itself")
	}
	return review, ctx.Err()
}

// makeTemp prefers the user's cache folder, unless TMPDIR names another. The system's temporary
// folder is often memory, where the old side's files would be far faster than the working tree's.
func makeTemp() (string, error) {
	if cache, err := os.UserCacheDir(); err == nil && os.Getenv("TMPDIR") == "" {
		parent := filepath.Join(cache, "yutdiff")
		_ = os.MkdirAll(parent, 0o700) // if it fails, so does the next step
		if temp, err := os.MkdirTemp(parent, "gate-"); err == nil {
			return temp, nil
		}
	}
	return os.MkdirTemp("", "yutdiff-")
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
	// The limit ends a benchmark that hangs, which go test itself would wait for.
	timeLimit := cmp.Or(a.TimeLimit, max(5*time.Minute, 10*a.Turn))
	for _, binary := range binaries {
		sides = append(sides, &testBinary{Binary: binary, pattern: a.pattern(), timeLimit: timeLimit})
	}
	if err := discoverBoth(ctx, sides[0], sides[1]); err != nil {
		return nil, nil, err
	}
	for _, side := range sides {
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
	if len(names) == 0 && len(neverTimed(sides)) == 0 {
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
func (a Against) measure(ctx context.Context, sides []*testBinary, name string) ([]Series, error) {
	var (
		samplers   []*sampler
		contenders []Contender
	)
	for _, side := range sides {
		if slices.Contains(side.names, name) {
			s := &sampler{testBinary: side, name: name, turn: a.Turn}
			samplers = append(samplers, s)
			contenders = append(contenders, Contender{Name: shortName(name) + "@" + side.Revision, Measure: s.measure})
		}
	}
	label := func(pair []Series) []Series {
		for i, s := range samplers {
			pair[i].Revision, pair[i].Benchmark, pair[i].Package = s.Revision, name, s.pkg
		}
		return pair
	}
	pair, err := roundsWhile(ctx, contenders, func(done int, pair []Series) bool {
		a.Progress(shortName(name), done)
		return a.needsMoreRounds(done, label(pair))
	})
	if old := samplers[0]; old.Revision != revision.Tree && old.failed[name] != nil {
		a.replaceReplay(ctx, old, old.failed[name])
	}
	return label(pair), err
}

func (a Against) needsMoreRounds(done int, pair []Series) bool {
	if a.Rounds != 0 || a.Gate == nil {
		return done < cmp.Or(a.Rounds, UsualRounds)
	}
	rows := SummarizePair(pair, a.Gate)
	ruling := rows[len(rows)-1].Ruling
	includesMargin := ruling == Undecided || ruling == TooNoisy
	return done < MinRounds || (includesMargin && done < mostGateRounds)
}
