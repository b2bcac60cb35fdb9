package sweep

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"time"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/call"
)

// A Tally is the result of checking some inputs.
type Tally struct {
	Checked    int         `json:"checked"`
	Differ     int         `json:"differ"`
	Unanswered int         `json:"unanswered,omitempty"` // of Differ: crashes, time-outs and other limits
	Simplest   *Difference `json:"simplest"`

	// Slowest is chosen from Timed inputs: those of the run that finished each shard.
	Slowest []SlowInput `json:"slowest,omitempty"`
	Timed   int         `json:"timed,omitempty"`
}

// A Difference is an input on which the solver and the table differ.
type Difference struct {
	Dice    []int   `json:"dice"`
	Want    int     `json:"want"`
	Got     string  `json:"got"`               // an answer, or what went wrong
	Flaky   string  `json:"flaky,omitempty"`   // how another run differed, if one did
	Earlier [][]int `json:"earlier,omitempty"` // the games that must come first, if any

	Stderr   string   `json:"stderr,omitempty"`
	Notes    []string `json:"notes,omitempty"`     // on its cause, and on how far its replay can be trusted
	WholeRun bool     `json:"whole_run,omitempty"` // its replay is the sweep itself
}

// Failed reports whether any failure has been seen. A sweep that is cut short may have seen one beyond Checked.
func (t Tally) Failed() bool { return t.Differ > 0 || t.Simplest != nil }

// A SlowInput is an input and its best time.
type SlowInput struct {
	Dice    []int         `json:"dice"`
	Elapsed time.Duration `json:"ns"`
}

// add takes in the tally of later inputs.
func (t *Tally) add(later Tally) {
	t.Checked += later.Checked
	t.Differ += later.Differ
	t.Unanswered += later.Unanswered
	t.Timed += later.Timed
	if t.Simplest == nil {
		t.Simplest = later.Simplest
	}
	kept := max(len(t.Slowest), len(later.Slowest))
	t.Slowest = slices.Concat(t.Slowest, later.Slowest)
	slices.SortStableFunc(t.Slowest, func(a, b SlowInput) int { return cmp.Compare(b.Elapsed, a.Elapsed) })
	t.Slowest = t.Slowest[:kept]
}

func (s Sweep) addFailure(t *Tally, f *engine.Failure) {
	if t.Differ == 0 {
		t.Simplest = s.differenceOf(f)
	}
	t.Differ++
	if verdict.Of(f.Result) != verdict.WA {
		t.Unanswered++
	}
}

func (s Sweep) differenceOf(f *engine.Failure) *Difference {
	r := f.Result
	d := &Difference{Dice: r.Dice, Want: r.Want, Got: strconv.Itoa(r.Answer), Earlier: f.Earlier}
	d.Notes, d.WholeRun = notesOn(f), f.Trace.NeedsWholeRun()
	if failure, ok := errors.AsType[*verdict.Failure](r.Err); ok {
		d.Stderr = failure.Stderr
	}
	if d.Stderr == "" && s.StderrOn != nil {
		d.Stderr = s.StderrOn(r.Dice)
	}
	err := r.Err
	if r.Outcome == engine.Flaky {
		d.Flaky = err.Error()
		err = errors.Unwrap(err) // that of the first run
	}
	if err != nil {
		d.Got = err.Error()
	}
	if _, panicked := errors.AsType[*call.Panic](err); panicked {
		d.Got = "panic: " + d.Got
	}
	return d
}

// fewGames is as many earlier games as are more likely to matter by what they are than by their number.
const fewGames = 8

func notesOn(f *engine.Failure) []string {
	after := len(f.Earlier)
	if failure, ok := errors.AsType[*verdict.Failure](f.Result.Err); ok {
		if failure.IsProtocol {
			return []string{"With --batch, a program prints a line for each line that it reads, and ends with status 0 when its input ends."}
		}
		after = cmp.Or(failure.After, after)
	}
	var notes []string
	switch {
	case f.Trace.Standing == engine.Chance: // Flaky says it all
		return nil
	case len(f.Earlier) == 1:
		notes = []string{"Its answer depends on earlier calls: it fails after " + cases.Format(f.Earlier[0]) + ".", stateAdvice}
	case len(f.Earlier) > 1:
		notes = []string{"It is right on this game alone, and fails after " + lang.Count("%d games", after) + " in one run.", f.Suspicion()}
	}
	return append(notes, f.Trace.Sentences()...)
}

const stateAdvice = "Look for state that is not reset between games."

func (t *Tally) setSlowest(results []engine.Result, timed int) {
	for _, r := range results {
		t.Slowest = append(t.Slowest, SlowInput{r.Dice, r.Elapsed})
		t.Timed = timed
	}
}
