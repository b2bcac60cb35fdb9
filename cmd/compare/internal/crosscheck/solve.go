package crosscheck

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/parallel"
)

// A Solve writes one solver's answers, a line each, and judges only those that
// a case states.
type Solve struct {
	Solver engine.Solver
	Jobs   int
	Out    io.Writer
	Note   func(string) // told of each answer that its case does not expect

	Counts
}

// Run answers a batch in order, up to the first game that gets no answer.
func (s *Solve) Run(ctx context.Context, batch []cases.Case) error {
	const tasksPerJob = 4
	tasks := slices.Collect(slices.Chunk(batch, 1+len(batch)/(s.Jobs*tasksPerJob)))
	answered := parallel.Map(tasks, s.Jobs, func(task []cases.Case) []engine.Result {
		games, stated := make([][]int, len(task)), make([]int, len(task))
		for i := range task {
			games[i], stated[i] = task[i].Dice, task[i].Want
		}
		return s.Solver.RunAll(ctx, games, stated)
	})
	for i, results := range answered {
		if err := s.write(tasks[i], results); err != nil {
			return err
		}
		if len(results) < len(tasks[i]) {
			break
		}
	}
	return ctx.Err()
}

func (s *Solve) write(task []cases.Case, results []engine.Result) (err error) {
	lines := make([]byte, 0, 4*len(results))
	for i := 0; i < len(results) && err == nil; i++ {
		switch c, r := &task[i], &results[i]; {
		case r.Outcome == engine.Skipped:
			err = fmt.Errorf("%v: %s %w, and this game has %d: --impl memo takes any", c.Where, r.Solver, r.Err, len(c.Dice))
		case r.Err != nil:
			err = fmt.Errorf("%v: %s: %s: %w", c.Where, r.Solver, r.Outcome, r.Err)
		default:
			lines = append(strconv.AppendInt(lines, int64(r.Answer), 10), '\n')
			s.Games++
			if c.HasWant && r.Outcome == engine.Wrong {
				s.Note(fmt.Sprintf("%v expects %d, but %s answers %d", c.Where, c.Want, r.Solver, r.Answer))
				s.Disagreements++
			}
		}
	}
	if _, writeErr := s.Out.Write(lines); writeErr != nil {
		return writeErr
	}
	return err
}
