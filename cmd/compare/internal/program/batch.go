package program

import (
	"context"
	"strconv"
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

// An attempt is one run. If it broke, it has only the answers that can be matched to their games.
type attempt struct {
	Answers
	games        int
	broke        *verdict.Failure
	mayBeMachine bool   // it broke by a time-out, or by a signal from outside
	onlyLine     string // if it ended well, and printed just one
}

// beforeBreak leaves out the last answer, since a game may break the run after it has been answered.
func (a attempt) beforeBreak() Answers {
	return a.first(max(len(a.Numbers)-1, 0))
}

func (a attempt) crashedAtEnd() bool {
	return a.broke != nil && a.broke.Verdict == verdict.RTE && !a.mayBeMachine && len(a.Numbers) == a.games
}

func (b *Batch) attempt(ctx context.Context, inputs []game.Input) (attempt, error) {
	more := len(inputs) - 1
	e, err := b.run(ctx, setup{argv: b.Argv, input: linesOf(inputs), paths: b.Paths, slowdown: 1, moreGames: more, moreTime: b.timeFor(more)})
	if err != nil {
		return attempt{}, err
	}
	if e.StoppedFromOutside() {
		waitForShutdown(ctx)
		if ctx.Err() != nil {
			return attempt{}, notRun{ctx.Err()}
		}
	}

	a := attempt{games: len(inputs), broke: b.endingOf(e)}
	if a.broke != nil {
		printed := finishedLines(string(e.Stdout), inputs)
		a.Answers = b.answersIn(printed, len(inputs))
		wasCutOff := e.Exceeded == verdict.TLE || e.StoppedFromOutside()
		a.mayBeMachine = wasCutOff && countLines(printed) <= len(inputs)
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
	if len(inputs) == 1 { // only then is its stderr about one game
		b.keepStderr(e, inputs[0].Dice(), a.Numbers[0])
	}
	b.notePace(len(inputs), e.Elapsed)
	return a, nil
}

// finishedLines drops a last line that was cut off in the middle of a right answer, as a full buffer does.
func finishedLines(output string, inputs []game.Input) string {
	end := strings.LastIndexByte(output, '\n') + 1
	whole, rest := output[:end], strings.TrimSpace(output[end:])
	next := countLines(whole)
	if next >= len(inputs) {
		return output
	}
	_, isNumber := wholeNumber(rest)
	if !isNumber || strings.HasPrefix(strconv.Itoa(game.True.Answer(inputs[next].Dice())), rest) {
		return whole
	}
	return output
}

func (b *Batch) hasLooped() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.loops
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

func (b *Batch) hasPace() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.perGame > 0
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
