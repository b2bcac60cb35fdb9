package program

import (
	"sync"

	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/text"
)

// wrongRuns keeps the stderr of the runs that printed a wrong number. Such a run returns no error that could hold it.
type wrongRuns struct {
	mu     sync.Mutex
	stderr map[game.Input]string
}

// mostWrongRuns is far more than a check makes, and keeps a sweep from filling the memory.
const mostWrongRuns = 10_000

func (p *Program) keepStderr(e exit, dice []int, answer int) {
	if len(e.Stderr) == 0 || answer == game.True.Answer(dice) {
		return
	}
	p.wrong.mu.Lock()
	defer p.wrong.mu.Unlock()
	if len(p.wrong.stderr) < mostWrongRuns {
		p.wrong.stderr[game.InputOf(dice)] = text.Excerpt(p.stderrOf(e), shownStderr)
	}
}

// StderrOn returns what the program wrote to stderr as it gave a wrong number for a game, or "".
func (p *Program) StderrOn(dice []int) string {
	p.wrong.mu.Lock()
	defer p.wrong.mu.Unlock()
	return p.wrong.stderr[game.InputOf(dice)]
}
