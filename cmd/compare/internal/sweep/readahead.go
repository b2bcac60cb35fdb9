package sweep

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/run/call"
)

const (
	// batchTime is long enough that start-up hardly counts, and is about the most that Ctrl-C costs.
	batchTime    = 5 * time.Second
	largestBatch = 500_000
	mostBreaks   = 20
)

// A readAhead makes a solver of a program that answers in batches. Like a
// buffered reader, it works ahead of a caller that asks for one input after another.
type readAhead struct {
	ctx   context.Context
	batch *program.Batch
	jobs  int

	next, end game.Input // what has not been started
	size      int        // of the next batch
	running   []*batchRun
	done      []*batchRun
	breaks    int
	err       error // why there will be no more answers
}

// A batchRun is the run of one batch. Its results are ready when ended is closed.
type batchRun struct {
	first  game.Input
	cancel context.CancelFunc
	ended  chan struct{}

	program.Answers
	err     error
	elapsed time.Duration
}

func (b *batchRun) end() game.Input { return b.first + game.Input(len(b.Numbers)) }

func startReadAhead(ctx context.Context, batch *program.Batch, first game.Input, inputs, jobs int) *readAhead {
	return &readAhead{ctx: ctx, batch: batch, jobs: jobs, next: first, end: first + game.Input(inputs), size: call.FirstBatch}
}

// solve is for one goroutine. It may be asked again for an input that it has answered.
func (r *readAhead) solve(dice []int) (int, error) {
	in := game.InputOf(dice)
	for r.err == nil && (len(r.done) == 0 || in >= r.done[len(r.done)-1].end()) {
		r.advance()
	}
	for _, run := range slices.Backward(r.done) {
		if run.first <= in && in < run.end() {
			i := int(in - run.first)
			return run.Numbers[i], run.Errors[i]
		}
	}
	return 0, r.err
}

// advance waits for the earliest batch, and keeps the jobs busy.
func (r *readAhead) advance() {
	r.fill()
	run := r.running[0]
	r.running = r.running[1:]
	<-run.ended
	if run.err != nil {
		r.err = run.err
		return
	}
	r.done = append(r.done, run)
	if !run.Stopped {
		r.size = min(max(call.NextBatch(len(run.Numbers), run.elapsed, batchTime), call.FirstBatch), largestBatch)
		r.fill()
		return
	}
	// The rest of that batch has not been run, and must come before the later ones.
	r.discard()
	r.next, r.size = run.end(), call.FirstBatch
	r.breaks++
	failure, _ := errors.AsType[*verdict.Failure](run.Errors[len(run.Numbers)-1])
	if failure.IsProtocol {
		r.err = gaveUp{"every run would fail in the same way"}
	} else if r.breaks == mostBreaks {
		r.err = gaveUp{fmt.Sprintf("%d games have broken a batch", mostBreaks)}
	}
}

// gaveUp is ErrBroken, as the error of a game that was not run.
type gaveUp struct{ cause string }

func (g gaveUp) Error() string      { return g.cause + ", so the sweep stops here" }
func (gaveUp) Is(target error) bool { return target == ErrBroken || target == call.ErrNotRun }

func (r *readAhead) fill() {
	for len(r.running) < r.jobs && r.next < r.end {
		inputs := make([]game.Input, min(r.size, int(r.end-r.next)))
		for i := range inputs {
			inputs[i] = r.next + game.Input(i)
		}
		r.next += game.Input(len(inputs))

		ctx, cancel := context.WithCancel(r.ctx)
		run := &batchRun{first: inputs[0], cancel: cancel, ended: make(chan struct{})}
		r.running = append(r.running, run)
		go func() {
			defer close(run.ended)
			defer cancel()
			began := time.Now()
			run.Answers, run.err = r.batch.Run(ctx, inputs)
			run.elapsed = time.Since(began)
		}()
	}
}

// discard ends the batches that are running.
func (r *readAhead) discard() {
	for _, run := range r.running {
		run.cancel()
		<-run.ended
	}
	r.running = nil
}
