package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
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
	"github.com/yutdiff/yutdiff/internal/text"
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
	b := &bench{app: a, rounds: 10, turn: 200 * time.Millisecond}
	cmd := &cobra.Command{
		Use:   "bench [FILE... | FOLDER] [-- COMMAND [ARGS...]]",
		Short: "Compare the speed of the built-in solvers, of two commits, or of programs",
		Long: `Measure the built-in solvers, or the programs given, in interleaved rounds on
uniform ten-dice games. Show medians with 95% intervals, and set each against
the first that is right. Programs are measured whole, with start-up and peak memory.

--against sets each Go benchmark of a package in the working tree against itself
at a git revision. In a clone of yutdiff, those of the built-in solvers are the default.`,
		Example: `  compare bench
  compare bench --impl memo,bitmask --out new.txt
  compare bench --against HEAD~1 --pkg ./solver --fail-if-slower 5%
  compare bench --html speed.html old.cpp new.cpp`,
		RunE: b.run,
	}
	flags := cmd.Flags()
	a.implFlag(cmd, &b.impls, "measure only these `SOLVERS`")
	flags.StringVar(&b.against.Revision, "against", "", "compare the working tree with this git `REVISION`")
	flags.StringVar(&b.against.Package, "pkg", "", "with --against, the Go `PACKAGE` that holds the benchmarks")
	flags.StringVar(&b.against.Pattern, "bench", "", "with --against, only the benchmarks that match this `REGEXP`")
	flags.Var(&b.gate, "fail-if-slower", "with --against, exit 1 if a benchmark fails, or is surely slower by more than this")
	flags.Var(count{&b.rounds, measure.MinRounds, 1000}, "rounds", "samples of each; 100 with --against")
	flags.Var(span{&b.turn, time.Millisecond}, "turn", "how long a solver or a benchmark runs in each round; 10ms with --against")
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
	b.warnOfWrong(rows)
	b.noteRepeats(group)
	b.out.Bench(rows, b.rounds)
	return errors.Join(err, group.Unbuilt, b.save(series, rows, true))
}

func (b *bench) checkUsage(cmd *cobra.Command, args []string) error {
	needsAgainst := slices.ContainsFunc([]string{"pkg", "bench", "fail-if-slower"}, cmd.Flags().Changed)
	switch {
	case len(args) > 0 && len(b.impls) > 0:
		return errors.New("give --impl or programs, not both: a program's time includes its start-up, and a solver's does not")
	case len(args) > 0 && b.against.Revision != "":
		return errors.New("--against compares Go benchmarks, and takes no programs: name their package with --pkg")
	case needsAgainst && b.against.Revision == "":
		return errors.New("--pkg, --bench and --fail-if-slower go with --against REVISION")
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

func (b *bench) warnOfWrong(rows []measure.Row) {
	for _, r := range rows {
		if failure, ok := errors.AsType[*engine.Failure](r.Failure); ok {
			b.note(fmt.Sprintf("warning: %s is wrong (%s on %s), so its speed means little; compare check says why", r.Name, r.Verdict, cases.Format(failure.Result.Dice)))
		}
	}
}

func (b *bench) compareRevisions(cmd *cobra.Command) error {
	// Many short turns give the machine less time to drift within a round.
	if !cmd.Flags().Changed("rounds") {
		b.rounds = 100
	}
	if !cmd.Flags().Changed("turn") {
		b.turn = 10 * time.Millisecond
	}
	bar := b.startProgress(-1)
	b.against.Solvers, b.against.Rounds, b.against.Turn = b.impls, b.rounds, b.turn
	b.against.TimeLimit, b.against.Margin = b.limits.TimeLimit, measure.LeastChange
	if b.gate.given {
		b.against.Margin = min(measure.LeastChange, b.gate.fraction)
	}
	b.against.Progress = func(done, total int) { bar.set(done, fmt.Sprintf("round %d of %d", done, total)) }
	review, err := b.against.Run(cmd.Context())
	bar.end()
	if len(review.Rows) == 0 {
		return err
	}
	b.out.Revisions(review, b.rounds)
	err = errors.Join(err, b.save(review.Series, review.Rows, review.OfGames))
	_ = b.out.Flush() // so that the notes follow the table; the last Flush returns any error
	err = cmp.Or(err, b.applyGate(review))
	if b.out.JSON {
		b.note(view.Coverage(review))
	} else {
		fmt.Fprintln(b.out, text.Escape(view.Coverage(review)))
	}
	return err
}

// applyGate passes only what has been compared.
func (b *bench) applyGate(review measure.Review) error {
	if !b.gate.given {
		return nil
	}
	for _, r := range review.Rows {
		if r.FailsGate(b.gate.fraction) {
			b.disagreed = true
			b.note(fmt.Sprintf("%s does not pass --fail-if-slower %v", r.Name, &b.gate))
		}
	}
	if !b.disagreed && len(review.Compared) == 0 {
		return fmt.Errorf("--fail-if-slower has nothing to compare: no benchmark gave a time both at %s and in the working tree", b.against.Revision)
	}
	return nil
}

func (b *bench) save(series []measure.Series, rows []measure.Row, ofGames bool) error {
	return errors.Join(
		b.write(b.file, func() ([]byte, error) { return measure.Format(series) }),
		b.write(b.html, func() ([]byte, error) { return page.Bench(rows, ofGames) }))
}
