package program

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

// A Batch gives a program many games in one run, a line each, and takes a line
// for each answer. It is safe for concurrent use.
//
// The program need not flush, so a run that goes wrong does not show at which
// game. That is found by running parts of the batch again.
type Batch struct {
	*Program

	mu      sync.Mutex
	perGame time.Duration // lately, start-up included; 0 before the first run
	loops   bool          // the program has been seen to answer several games
}

// Answers is what a program said to some games.
type Answers struct {
	Numbers []int         // one for each game that it came to
	Errors  map[int]error // by index, where it gave no number
	Stopped bool          // it crashed, hung or lost its place at the last of them
}

func (a *Answers) add(later Answers) {
	for i, err := range later.Errors {
		a.setError(len(a.Numbers)+i, err)
	}
	a.Numbers = append(a.Numbers, later.Numbers...)
}

func (a *Answers) setError(i int, err error) {
	if a.Errors == nil {
		a.Errors = map[int]error{}
	}
	a.Errors[i] = err
}

// stoppingAt returns the first n answers, and then a game that got none.
func (a Answers) stoppingAt(n int, err error) Answers {
	stopped := Answers{Numbers: make([]int, n+1), Stopped: true}
	copy(stopped.Numbers, a.Numbers[:min(n, len(a.Numbers))])
	for i, earlier := range a.Errors {
		if i < n {
			stopped.setError(i, earlier)
		}
	}
	stopped.setError(n, err)
	return stopped
}

// Run returns the answers to all the inputs, or to those up to the one at which
// the program stopped. Its error is call.ErrNotRun.
func (b *Batch) Run(ctx context.Context, inputs []game.Input) (Answers, error) {
	whole, err := b.attempt(ctx, inputs)
	switch {
	case err != nil:
		return Answers{}, err
	case whole.broke == nil:
		return whole.Answers, nil
	case len(inputs) == 1:
		return Answers{}.stoppingAt(0, whole.broke), nil
	}
	if err := b.checkLoop(ctx, inputs, whole); err != nil {
		return Answers{}, err
	}
	began := time.Now()
	answers, err := b.traceGame(ctx, inputs, whole.Answers)
	if err != nil || answers.Stopped {
		return answers, err
	}
	b.allowPace(time.Since(began) / time.Duration(len(inputs)-len(whole.Numbers)))
	return b.traceSequence(ctx, inputs, whole, answers)
}

// traceGame looks for a game that breaks a run by itself, among those that have
// no answer yet. If there is none, it returns the answers to all.
func (b *Batch) traceGame(ctx context.Context, inputs []game.Input, known Answers) (Answers, error) {
	// The game is most likely within one buffer of output, and each miss may cost a time-out.
	step := 1024
	suspectsEnd := len(inputs)
	for len(known.Numbers) < len(inputs) {
		from := len(known.Numbers)
		if suspectsEnd <= from { // the suspects are fine by themselves
			suspectsEnd = len(inputs)
		}
		to := from + max(min(step, (suspectsEnd-from)/2), 1)
		part, err := b.attempt(ctx, inputs[from:to])
		if err != nil {
			return Answers{}, err
		}
		if part.broke != nil && to == from+1 {
			return known.stoppingAt(from, part.broke), nil
		}
		known.add(part.Answers)
		if part.broke != nil {
			suspectsEnd = to
		} else {
			step *= 2
		}
	}
	return known, nil
}

// traceSequence finds the shortest start of a batch that breaks, when no game does so alone.
func (b *Batch) traceSequence(ctx context.Context, inputs []game.Input, first attempt, answers Answers) (Answers, error) {
	again, err := b.attempt(ctx, inputs)
	if err != nil {
		return Answers{}, err
	}
	if again.broke == nil {
		// A run's time is only estimated, so one that was too long once is no failure.
		if isTimeOut(first.broke) {
			return again.Answers, nil
		}
		return answers.stoppingAt(min(len(first.Numbers), len(inputs)-1), first.broke), nil
	}
	works, breaks, cause := len(again.Numbers), len(inputs), again.broke
	for breaks-works > 1 {
		middle := (works + breaks) / 2
		start, err := b.attempt(ctx, inputs[:middle])
		if err != nil {
			return Answers{}, err
		}
		if start.broke == nil {
			works = middle
		} else {
			breaks, cause = middle, start.broke
		}
	}
	return answers.stoppingAt(breaks-1, cause), nil
}

func isTimeOut(err error) bool {
	failure, ok := errors.AsType[*verdict.Failure](err)
	return ok && failure.Verdict == verdict.TLE
}

// checkLoop returns an error if the program was written for one game, and ignores the rest.
func (b *Batch) checkLoop(ctx context.Context, inputs []game.Input, whole attempt) error {
	b.mu.Lock()
	loops := b.loops
	b.mu.Unlock()
	if loops || whole.onlyLine == "" {
		return nil
	}
	for i := range 2 {
		alone, err := b.attempt(ctx, inputs[i:i+1])
		if err != nil || alone.broke != nil {
			return err
		}
		if i == 0 && alone.onlyLine != whole.onlyLine {
			return nil
		}
	}
	return notRun{fmt.Errorf("%s answers only the first line of its input. With --batch it must answer every line, and reset its state for each: %s", b.Name, b.Loop)}
}

// An attempt is one run. If it broke, it has only the answers that can be trusted, and fewer than it had games.
type attempt struct {
	Answers
	broke    error  // a *verdict.Failure
	onlyLine string // if it ended well, and printed just one
}

func (b *Batch) attempt(ctx context.Context, inputs []game.Input) (attempt, error) {
	more := len(inputs) - 1
	s := setup{argv: b.Argv, input: linesOf(inputs), paths: b.Paths, slowdown: 1, moreGames: more, moreTime: b.timeFor(more)}
	e, err := b.run(ctx, s)
	if err == nil && e.StoppedFromOutside() {
		waitForShutdown(ctx)
		e, err = b.run(ctx, s)
	}
	if err != nil {
		return attempt{}, err
	}

	a := attempt{broke: b.endingOf(e)}
	if a.broke != nil {
		wholeLines := string(e.Stdout[:strings.LastIndexByte(string(e.Stdout), '\n')+1])
		a.Answers = b.answersIn(wholeLines, len(inputs)-1)
		return a, nil
	}
	printed := strings.TrimSpace(string(e.Stdout))
	lines := countLines(printed)
	if lines == 1 {
		a.onlyLine = printed
	}
	if lines != len(inputs) { // a line is missing or extra somewhere, so none can be matched to its game
		reason := lang.Say("printed %v for %v", lang.Say("%d lines", lines), lang.Say("%d games", len(inputs)))
		a.broke = b.failure(e, verdict.WA, reason)
		return a, nil
	}
	a.Answers = b.answersIn(printed, lines)
	b.notePace(len(inputs), e.Elapsed)
	return a, nil
}

func linesOf(inputs []game.Input) string {
	lines := make([]byte, 0, 2*game.InputDice*len(inputs))
	for _, in := range inputs {
		for _, die := range in.Dice() {
			lines = append(lines, byte('0'+die), ' ')
		}
		lines[len(lines)-1] = '\n'
	}
	return string(lines)
}

// countLines leaves out the blank ones.
func countLines(output string) (n int) {
	for line := range strings.Lines(output) {
		if strings.TrimSpace(line) != "" {
			n++
		}
	}
	return n
}

// answersIn reads up to so many answers, a line each.
func (b *Batch) answersIn(output string, most int) Answers {
	answers := Answers{Numbers: make([]int, 0, most)}
	for line := range strings.Lines(output) {
		line = strings.TrimSpace(line)
		if line == "" || len(answers.Numbers) == most {
			continue
		}
		number, ok := wholeNumber(line)
		if !ok && b.Options.LastNumber {
			number, ok = lastNumber(line)
		}
		if !ok {
			failure := &verdict.Failure{Verdict: verdict.WA, Reason: lang.Say("did not print a whole number"), Output: text.Tail(line, shownOutput)}
			answers.setError(len(answers.Numbers), failure)
		}
		answers.Numbers = append(answers.Numbers, number)
	}
	return answers
}

// timeFor is how long some games may take before the run counts as hanging.
func (b *Batch) timeFor(games int) time.Duration {
	const leeway = 4
	b.mu.Lock()
	defer b.mu.Unlock()
	perGame := b.Options.TimeLimit
	if b.perGame > 0 {
		perGame = min(perGame, leeway*b.perGame)
	}
	return time.Duration(games) * perGame
}

func (b *Batch) notePace(games int, elapsed time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.loops = b.loops || games > 1
	// A short run is mostly start-up, and says little of the pace once a longer one is known.
	perGame := elapsed/time.Duration(games) + 1
	if b.perGame == 0 || perGame < b.perGame || elapsed > b.Options.TimeLimit/2 {
		b.perGame = perGame
	}
}

// allowPace makes sure that games which have just been seen to take so long are given the time.
func (b *Batch) allowPace(perGame time.Duration) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.perGame = max(b.perGame, perGame)
}
