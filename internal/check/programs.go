package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/gen"
	"github.com/yutdiff/yutdiff/internal/program"
)

// Programs judges the programs of one command.
type Programs struct {
	Options
	NoHistory bool
	Rank      bool // right programs come first, the fastest at the top
	Replay    func(arguments []string, dice []int) string
	Note      func(string)
}

// Judge returns a result for each entry. With an error, it returns those that
// had a verdict by then.
func (ps Programs) Judge(ctx context.Context, entries []program.Entry) (results []Result, err error) {
	for _, entry := range entries {
		var r Result
		if entry.Program == nil {
			r = CompileError(entry)
		} else if err == nil {
			r, err = ps.judge(ctx, entry)
		}
		if r.Verdict != "" {
			results = append(results, r)
		}
	}
	if ps.Rank {
		slices.SortStableFunc(results, byRank)
	}
	return results, err
}

// JudgeSolvers is Judge for built-in solvers.
func (ps Programs) JudgeSolvers(ctx context.Context, solvers []harness.Solver) (results []Result, err error) {
	for i := 0; i < len(solvers) && err == nil; i++ {
		var r Result
		if r, err = Run(ctx, Builtin(solvers[i]), ps.Options); r.Counterexample != nil {
			r.Replay = ps.Replay([]string{"--impl", r.Name}, r.Counterexample.Dice)
		}
		if r.Verdict != "" {
			results = append(results, r)
		}
	}
	return results, err
}

// CompileError returns the result of a source that did not compile.
func CompileError(entry program.Entry) Result {
	return Result{Name: entry.Source.Name(), Verdict: program.CE, Build: entry.Failure}
}

func byRank(a, b Result) int {
	if a.Cost != nil && b.Cost != nil {
		return cmp.Compare(a.Cost.Time, b.Cost.Time)
	}
	order := []program.Verdict{program.AC, program.WA, program.TLE, program.MLE, program.OLE, program.RTE, program.CE}
	return slices.Index(order, a.Verdict) - slices.Index(order, b.Verdict)
}

func (ps Programs) judge(ctx context.Context, entry program.Entry) (Result, error) {
	// The history is a convenience, so trouble with it is only noted.
	var (
		o          = ps.Options
		past       history
		historyErr error
	)
	if !ps.NoHistory {
		past, historyErr = historyOf(ctx, entry.Source)
		o.Earlier = past.before(o.Earlier)
	}
	r, err := Run(ctx, entry.Program.Solver, o)
	if r.Counterexample != nil {
		r.Replay = ps.Replay(entry.Source.Arguments(), r.Counterexample.Dice)
		if !ps.NoHistory && historyErr == nil {
			historyErr = past.add(context.WithoutCancel(ctx), Counterexamples(r)...)
		}
	}
	if historyErr != nil && ctx.Err() == nil {
		ps.Note(fmt.Sprintf("earlier failures are not being kept: %v", historyErr))
	}
	if err != nil {
		return r, err
	}
	err = ps.inspect(ctx, entry.Program, &r)
	return r, cmp.Or(ctx.Err(), err)
}

// inspect adds what takes further runs of another kind.
func (ps Programs) inspect(ctx context.Context, p *program.Program, r *Result) error {
	unexplained := r.Counterexample != nil && r.Diagnosis == nil && !r.OutOfTime
	r.Notes = p.Notes()
	if r.Verdict != program.TLE && !r.OutOfTime { // or each run would take as long again
		r.Notes = append(r.Notes, p.InputNotes(ctx, unexplained && r.Passed.Total() <= 1)...)
	}
	if unexplained && (r.Verdict == program.WA || r.Verdict == program.RTE) {
		r.Sanitizer = p.Sanitize(ctx, r.Counterexample.Dice)
	}
	if !ps.Rank || r.Verdict != program.AC {
		return nil
	}
	const rankedGames = 5
	cost, err := p.Measure(ctx, gen.Games(gen.Uniform, ps.Seed, rankedGames, game.InputDice))
	if err == nil {
		r.Cost = &cost
	} else if errors.Is(err, program.ErrNotRun) {
		return err
	}
	return nil
}
