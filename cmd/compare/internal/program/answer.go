package program

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/text"
)

// How much of a program's words a Failure keeps.
const (
	shownOutput = 200
	shownStderr = 2000
)

func (p *Program) failure(e exit, v verdict.Verdict, reason lang.Phrase) *verdict.Failure {
	return &verdict.Failure{
		Verdict: v, Reason: reason,
		Output: text.Tail(strings.Trim(string(e.Stdout), blanks), shownOutput),
		Stderr: text.Excerpt(p.stderrOf(e), shownStderr),
	}
}

// blanks is the white space that a judge ignores.
const blanks = " \t\r\n"

// endingOf returns the failure of a run that did not end by itself with status 0, or nil.
func (p *Program) endingOf(e exit) *verdict.Failure {
	switch {
	case e.Exceeded == verdict.TLE:
		return p.failure(e, verdict.TLE, lang.Say("still running after %v", p.Options.TimeLimit))
	case e.Exceeded == verdict.OLE:
		return p.failure(e, verdict.OLE, lang.Say("printed more than %d MB", p.Options.OutputMB))
	case e.Exceeded == verdict.MLE:
		return p.exceededMemory(e)
	case !e.State.Success():
		return p.crashed(e)
	}
	return nil
}

func (p *Program) exceededMemory(e exit) *verdict.Failure {
	return p.failure(e, verdict.MLE, lang.Say("needed more than %d MB", p.Options.MemoryMB))
}

// answerOf reads the answer of a run. How the run ended outranks what it printed.
func (p *Program) answerOf(e exit, dice []int) (int, error) {
	if failure := p.endingOf(e); failure != nil {
		return 0, failure
	}
	return p.printedAnswer(e, dice)
}

func (p *Program) printedAnswer(e exit, dice []int) (int, error) {
	printed := strings.Trim(string(e.Stdout), blanks)
	if answer, ok := wholeNumber(printed); ok {
		if e.Stdout[0] != printed[0] {
			p.leniency.leadingSpace.Store(true)
		}
		p.keepStderr(e, dice, answer)
		return answer, nil
	}
	last, hasNumber := lastNumber(printed)
	if hasNumber && p.Options.LastNumber {
		p.leniency.debugText.Store(true)
		p.keepStderr(e, dice, last)
		return last, nil
	}
	if hasNumber && (call.Reply{Answer: last}).IsRight(game.True.Answer(dice)) {
		return 0, p.failure(e, verdict.WA, lang.Say("printed debug text before the right answer, which a judge rejects; --last-number checks the logic all the same"))
	}
	reason := lang.Say("printed more than one whole number; --last-number judges only the last")
	if printed == "" {
		reason = lang.Say("printed nothing")
	} else if !hasNumber {
		reason = lang.Say("did not print a whole number")
	}
	failure := p.failure(e, verdict.WA, reason)
	failure.Words = p.wordsOf(p.reportOf(e)) // the thread that was to print the answer may have died
	return 0, failure
}

// wholeNumber is as strict as a judge that compares text: "+1" and "01" fail.
func wholeNumber(s string) (int, bool) {
	n, err := strconv.Atoi(s)
	var buffer [20]byte
	return n, err == nil && string(strconv.AppendInt(buffer[:0], int64(n), 10)) == s
}

var number = regexp.MustCompile(`-?\d+(\.\d+)?`)

func lastNumber(s string) (int, bool) {
	found := number.FindAllString(text.Tail(s, 4096), -1)
	if len(found) == 0 {
		return 0, false
	}
	return wholeNumber(found[len(found)-1])
}
