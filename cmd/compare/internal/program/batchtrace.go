package program

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/call"
)

// Run returns the answers to all the inputs, or to those up to the one at which
// the program stopped. Its error is call.ErrNotRun.
//
// It may take many runs, and what each of them printed counts.
func (b *Batch) Run(ctx context.Context, inputs []game.Input) (Answers, error) {
	if len(inputs) <= call.FirstBatch*call.Growth || b.hasPace() {
		return b.runAndTrace(ctx, inputs)
	}
	// Without a pace, each game is allowed the whole time limit, and a hang among
	// thousands would take hours to show. So a start of the inputs sets the pace.
	start, err := b.Run(ctx, inputs[:len(inputs)/call.Growth])
	if err != nil || start.Stopped {
		return start, err
	}
	answers, err := b.runAndTrace(ctx, inputs)
	answers.keepWrong(inputs, 0, start)
	return answers, err
}

func (b *Batch) runAndTrace(ctx context.Context, inputs []game.Input) (Answers, error) {
	whole, err := b.attempt(ctx, inputs)
	if err != nil || whole.broke == nil {
		return whole.Answers, err
	}
	t := &batchTrace{Batch: b, inputs: inputs, runs: []partRun{{0, whole}}}
	answers, err := t.trace(ctx, whole)
	if err != nil {
		return Answers{}, err
	}
	for _, run := range t.runs {
		answers.keepWrong(inputs, run.from, run.Answers)
	}
	if answers.Stopped {
		return answers, nil
	}
	// No break came back. A run's time is only estimated, so a time-out may be forgiven, and nothing else.
	for _, run := range t.runs {
		if run.broke != nil && !run.mayBeMachine {
			return answers.stoppingAt(min(run.from+len(run.Numbers), len(inputs)-1), run.broke), nil
		}
	}
	b.leniency.repeated.Store(true)
	return answers, nil
}

// Breaks reports whether one run of some inputs crashes, hangs or loses its place.
func (b *Batch) Breaks(ctx context.Context, inputs []game.Input) bool {
	a, err := b.attempt(ctx, inputs)
	return err == nil && a.broke != nil
}

// A batchTrace finds out why a run of some inputs broke.
type batchTrace struct {
	*Batch
	inputs []game.Input
	runs   []partRun
}

type partRun struct {
	from int
	attempt
}

func (t *batchTrace) runPart(ctx context.Context, from, to int) (attempt, error) {
	part, err := t.attempt(ctx, t.inputs[from:to])
	t.runs = append(t.runs, partRun{from, part})
	return part, err
}

func (t *batchTrace) trace(ctx context.Context, whole attempt) (Answers, error) {
	if answers, err := t.traceProtocol(ctx, whole); err != nil || answers.Stopped {
		return answers, err
	}
	began := time.Now()
	known := whole.beforeBreak()
	untraced := len(t.inputs) - len(known.Numbers)
	answers, err := t.traceGame(ctx, known)
	if err != nil || answers.Stopped {
		return answers, err
	}
	t.allowPace(time.Since(began) / time.Duration(untraced))
	return t.traceSequence(ctx, answers)
}

// traceProtocol looks for the mistakes in reading and printing that would break
// any run. If it finds none, it returns no answers.
func (t *batchTrace) traceProtocol(ctx context.Context, whole attempt) (Answers, error) {
	hasOneLine := whole.onlyLine != "" && whole.games > 1 && !t.hasLooped()
	if !hasOneLine && !whole.crashedAtEnd() {
		return Answers{}, nil
	}
	var alone [2]attempt
	for i, in := range []game.Input{t.inputs[0], t.inputs[min(1, whole.games-1)]} {
		var err error
		if alone[i], err = t.attempt(ctx, []game.Input{in}); err != nil {
			return Answers{}, err
		}
		t.runs = append(t.runs, partRun{min(i, whole.games-1), alone[i]})
	}
	switch {
	case whole.games > 1 && alone[0].crashedAtEnd() && alone[1].crashedAtEnd():
		failure := *alone[0].broke
		failure.Reason, failure.IsProtocol = lang.Say("%v at the end of its input, after its last answer", failure.Reason), true
		return Answers{}.stoppingAt(0, &failure), nil
	case !hasOneLine || alone[0].broke != nil || alone[1].broke != nil:
		return Answers{}, nil
	case whole.onlyLine == alone[0].onlyLine:
		return Answers{}, notRun{fmt.Errorf("%s answers only the first line of its input. With --batch it must answer every line, and reset its state for each: %s", t.Name, t.Loop)}
	case strings.HasPrefix(whole.onlyLine, alone[0].onlyLine):
		failure := *whole.broke
		failure.Reason, failure.IsProtocol = lang.Say("printed its answers on one line, and each answer needs a line of its own"), true
		return alone[0].stoppingAt(1, &failure), nil
	}
	return Answers{}, nil
}

// traceGame looks for a game that breaks a run by itself, among those that have
// no answer yet. If there is none, it returns the answers to all.
func (t *batchTrace) traceGame(ctx context.Context, known Answers) (Answers, error) {
	// The game is most likely within one buffer of output, and each miss may cost a time-out.
	step := 1024
	suspectsEnd := len(t.inputs)
	for len(known.Numbers) < len(t.inputs) {
		from := len(known.Numbers)
		if suspectsEnd <= from { // the suspects are fine by themselves
			suspectsEnd = len(t.inputs)
		}
		to := from + max(min(step, (suspectsEnd-from)/2), 1)
		part, err := t.runPart(ctx, from, to)
		if err != nil {
			return Answers{}, err
		}
		if part.broke == nil {
			known.add(part.Answers)
			step *= 2
			continue
		}
		if to == from+1 {
			return known.stoppingAt(from, part.broke), nil
		}
		known.add(part.beforeBreak())
		suspectsEnd = to
	}
	return known, nil
}

// traceSequence finds the shortest start of a batch that breaks, when no game does so alone.
func (t *batchTrace) traceSequence(ctx context.Context, answers Answers) (Answers, error) {
	again, err := t.runPart(ctx, 0, len(t.inputs))
	if err != nil || again.broke == nil {
		return answers, err
	}
	works, breaks, cause := len(again.beforeBreak().Numbers), len(t.inputs), *again.broke
	for breaks-works > 1 {
		middle := (works + breaks) / 2
		start, err := t.runPart(ctx, 0, middle)
		if err != nil {
			return Answers{}, err
		}
		if start.broke == nil {
			works = middle
		} else {
			breaks, cause = middle, *start.broke
		}
	}
	cause.After = breaks - 1
	return answers.stoppingAt(breaks-1, &cause), nil
}
