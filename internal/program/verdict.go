package program

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/yutdiff/yutdiff/harness"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

// A Verdict is a judge's word on a program.
type Verdict string

// The verdicts.
const (
	AC  Verdict = "AC"  // accepted
	WA  Verdict = "WA"  // wrong answer
	TLE Verdict = "TLE" // time limit exceeded
	MLE Verdict = "MLE" // memory limit exceeded
	OLE Verdict = "OLE" // output limit exceeded
	RTE Verdict = "RTE" // run-time error
	CE  Verdict = "CE"  // compile error
)

// How much of a program's words a Failure keeps.
const (
	shownOutput = 200
	shownStderr = 2000
	shownErrors = 4000
)

// A Failure is a build or a run that gave no number to judge.
type Failure struct {
	Verdict Verdict
	Reason  lang.Phrase
	Output  string // the end of stdout
	Stderr  string // the end of stderr, or the compiler's words
}

func (f *Failure) Error() string { return string(f.Verdict) + ": " + f.Reason.String() }

// Is lets the harness see a TLE as a time-out.
func (f *Failure) Is(target error) bool { return f.Verdict == TLE && target == harness.ErrTimeout }

// outOfMemory is how runtimes say that an allocation was refused.
var outOfMemory = regexp.MustCompile(`OutOfMemoryError|\bMemoryError|std::bad_alloc|out of memory|memory allocation of \d+ bytes failed`)

// judge reads the answer of a run. How the run ended outranks what it printed.
func (p *Program) judge(e exit, dice []int) (int, error) {
	printed := strings.Trim(string(e.stdout), " \t\r\n")
	fail := func(verdict Verdict, reason lang.Phrase) (int, error) {
		return 0, &Failure{verdict, reason, text.Tail(printed, shownOutput), text.Tail(p.names.Replace(string(e.stderr)), shownStderr)}
	}
	switch {
	case e.exceeded == TLE:
		return fail(TLE, lang.Say("still running after %v", p.Options.TimeLimit))
	case e.exceeded == OLE:
		return fail(OLE, lang.Say("printed more than %d MB", p.Options.OutputMB))
	case e.exceeded == MLE, !e.state.Success() && outOfMemory.Match(e.stderr):
		return fail(MLE, lang.Say("needed more than %d MB", p.Options.MemoryMB))
	case !e.state.Success():
		return fail(RTE, describeEnd(e.state))
	case printed == "":
		return fail(WA, lang.Say("printed nothing"))
	}
	if answer, ok := wholeNumber(printed); ok {
		if e.stdout[0] != printed[0] {
			p.leadingSpace.Store(true)
		}
		return answer, nil
	}
	last, ok := lastNumber(printed)
	switch {
	case ok && p.Options.LastNumber:
		return last, nil
	case ok && last == game.True.Answer(dice):
		return fail(WA, lang.Say("printed debug text before the right answer, which a judge rejects; --last-number checks the logic all the same"))
	case ok:
		return fail(WA, lang.Say("printed more than one whole number; --last-number judges only the last"))
	}
	return fail(WA, lang.Say("did not print a whole number"))
}

// wholeNumber is as strict as a judge that compares text: "+1" and "01" fail.
func wholeNumber(s string) (int, bool) {
	n, err := strconv.Atoi(s)
	return n, err == nil && strconv.Itoa(n) == s
}

var number = regexp.MustCompile(`-?\d+(\.\d+)?`)

func lastNumber(s string) (int, bool) {
	found := number.FindAllString(text.Tail(s, 4096), -1)
	if len(found) == 0 {
		return 0, false
	}
	return wholeNumber(found[len(found)-1])
}
