package main

import (
	"fmt"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/yutdiff/yutdiff/internal/text"
)

// logInterval is how often progress is noted where there is no terminal.
const logInterval = time.Minute

// A progress is a bar on a terminal, and an occasional line anywhere else. It
// is safe for concurrent use.
type progress struct {
	app *app
	bar *progressbar.ProgressBar

	mu     sync.Mutex
	logged time.Time
}

// startProgress takes a total of -1 for work of unknown size.
func (a *app) startProgress(total int) *progress {
	p := &progress{app: a, logged: time.Now()}
	if a.progressBars {
		p.bar = progressbar.NewOptions(total,
			progressbar.OptionSetWriter(a.stderr), progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionSetWidth(15), progressbar.OptionClearOnFinish(), progressbar.OptionSetSpinnerChangeInterval(0),
			progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))
	}
	return p
}

func (p *progress) set(done int, status string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case p.bar != nil:
		p.bar.Describe(text.Escape(status))
		_ = p.bar.Set(done) // losing a picture of progress is no loss
	case time.Since(p.logged) >= logInterval:
		p.logged = time.Now()
		p.app.note(status)
	}
}

// show puts a status on the bar, or prints it as a note if there is no bar. So call it seldom.
func (p *progress) show(status string) {
	if p.bar == nil {
		p.app.note(status)
		return
	}
	p.set(0, status)
}

func (p *progress) end() {
	if p.bar != nil {
		fmt.Fprint(p.app.stderr, "\r\x1b[K")
	}
}
