package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/check"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/page"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/engine"
)

type bench struct {
	*app
	impls      []string
	against    measure.Against
	gate       percentage
	limits     build.Options
	rounds     int
	turn       time.Duration
	seed       uint64
	file, html outputFile
}

func (a *app) benchCommand() *cobra.Command {
	b := &bench{app: a, rounds: measure.UsualRounds, turn: 200 * time.Millisecond}
	cmd := &cobra.Command{
		Use:   "bench [FILE... | FOLDER] [-- COMMAND [ARGS...]]",
		Short: "Compare the speed of the built-in solvers, of two commits, or of programs",
		Long: `Measure the built-in solvers, or the programs given, in interleaved rounds on
uniform ten-dice games. Show medians with 95% intervals, and set each against
the first that is right. Programs are measured whole, with start-up and peak memory.

--against sets each Go benchmark of a package in the working tree against itself
at a git revision. In a clone of yutdiff, those of the built-in solvers are the default.

The revision's copy lacks the files that git ignores, so give --setup the command
that makes them. --setup true (rem on Windows) is special: it gives the copy
today's ignored files, so a slowdown in any code that makes them would pass.`,
		Example: `  compare bench
  compare bench --impl memo,bitmask --out new.txt
  compare bench --against HEAD~1 --pkg ./solver --fail-if-slower 5%
  compare bench --against HEAD~1 --setup 'go generate ./...'
  compare bench --html speed.html old.cpp new.cpp`,
		RunE: b.run,
	}
	flags := cmd.Flags()
	a.implFlag(cmd, &b.impls, "measure only these `SOLVERS`")
	flags.StringVar(&b.against.Revision, "against", "", "compare the working tree with this git `REVISION`")
	const onceForEach = "run the command once for each"
	flags.Var(single{&b.against.Package, onceForEach}, "pkg", "with --against, the Go `PACKAGE` that holds the benchmarks")
	flags.Var(single{&b.against.Pattern, onceForEach}, "bench", "with --against, only the benchmarks that match this `REGEXP`")
	flags.Var(single{&b.against.Setup, "join the commands with &&"}, "setup", "with --against, run this shell `COMMAND` in the revision's copy before it is built")
	flags.Var(&b.gate, "fail-if-slower", "with --against, exit 1 if a benchmark fails, or is surely slower by more than this")
	flags.Var(count{&b.rounds, measure.MinRounds, 1000}, "rounds", "samples of each; with --fail-if-slower, the default is 6 to 30, as needed")
	flags.Var(span{&b.turn, time.Millisecond}, "turn", "how long a solver or a benchmark runs in each round; 1s with --against")
	flags.Var(&b.file, "out", "also write the samples in Go's benchmark format, for benchstat")
	cmd.MarkFlagsMutuallyExclusive("impl", "pkg")
	cmd.MarkFlagsMutuallyExclusive("impl", "bench")
	programFlags(cmd, &b.limits)
	seedFlag(cmd, &b.seed)
	htmlFlag(cmd, &b.html)
	a.jsonFlag(cmd)
	return cmd
}

func (b *bench) run(cmd *cobra.Command, args []string) error {
	if err := b.checkUsage(cmd, args); err != nil {
		return err
	}
	if b.against.Revision != "" {
		return b.compareRevisions(cmd)
	}
	group, err := b.build(cmd, args, b.limits, b.file, b.html)
	if err != nil {
		return err
	}
	defer group.Close()
	broken := slices.IndexFunc(group.Entries, func(e program.Entry) bool { return e.Program == nil })
	b.disagreed = broken >= 0
	if broken >= 0 && !fromFolder(group) {
		b.out.Checks([]check.Result{check.CompileError(group.Entries[broken])}, false)
		return nil
	}
	contenders, err := b.contenders(group, len(args) == 0)
	if err != nil {
		return err
	}

	bar := b.startProgress(b.rounds)
	series, err := measure.Rounds(cmd.Context(), contenders, b.rounds, func(done int) { bar.set(done, fmt.Sprintf("round %d of %d", done, b.rounds)) })
	bar.end()
	if err != nil && !slices.ContainsFunc(series, measure.Series.IsTelling) {
		return err
	}
	rows := measure.Summarize(series)
	b.disagreed = slices.ContainsFunc(rows, func(r measure.Row) bool { return r.Verdict != verdict.AC })
	notes := slices.Concat(warningsOfWrong(rows), b.repeatNotes(group))
	for _, note := range notes {
		b.note(note)
	}
	for _, skipped := range withoutPages(group.Skipped) { // the terminal has been told of these
		notes = append(notes, fmt.Sprintf("%s was skipped. %v", skipped.Name, skipped.Reason))
	}
	result := view.Bench{Rows: rows, OfGames: true}
	b.out.Bench(result)
	return errors.Join(err, group.Unbuilt, b.save(series, result, notes))
}

func (b *bench) checkUsage(cmd *cobra.Command, args []string) error {
	needsAgainst := slices.ContainsFunc([]string{"pkg", "bench", "setup", "fail-if-slower"}, cmd.Flags().Changed)
	// In "--against $UNSET --pkg DIR", the next flag takes the revision's place.
	lacksRevision := b.against.Revision == "" || strings.HasPrefix(b.against.Revision, "-")
	switch {
	case cmd.Flags().Changed("against") && lacksRevision:
		return errors.New("the revision of --against is empty: if a variable should hold it, see that it is set")
	case len(args) > 0 && len(b.impls) > 0:
		return errors.New("give --impl or programs, not both: a program's time includes its start-up, and a solver's does not")
	case len(args) > 0 && b.against.Revision != "":
		return errors.New("--against compares Go benchmarks, and takes no programs: name their package with --pkg")
	case needsAgainst && b.against.Revision == "":
		return errors.New("--pkg, --bench, --setup and --fail-if-slower go with --against REVISION")
	}
	return b.html.refuse(string(b.file))
}

func (b *bench) contenders(group program.Group, builtIn bool) (contenders []measure.Contender, err error) {
	for _, entry := range group.Entries {
		contenders = append(contenders, measure.Program(entry, b.seed))
	}
	if !builtIn {
		return contenders, nil
	}
	solvers, err := b.pickSolvers(b.impls)
	for _, s := range solvers {
		contenders = append(contenders, measure.Solver(s, b.seed, b.turn))
	}
	return contenders, err
}

func warningsOfWrong(rows []measure.Row) (warnings []string) {
	for _, r := range rows {
		if failure, ok := errors.AsType[*engine.Failure](r.Failure); ok {
			warnings = append(warnings, fmt.Sprintf("warning: %s is wrong (%s on %s), so its speed means little; compare check says why", r.Name, r.Verdict, cases.Format(failure.Result.Dice)))
		}
	}
	return warnings
}

func (b *bench) save(series []measure.Series, result view.Bench, notes []string) error {
	return errors.Join(
		b.write(b.file, func() ([]byte, error) { return measure.Format(series) }),
		b.write(b.html, func() ([]byte, error) { return page.Bench(result, notes) }))
}
