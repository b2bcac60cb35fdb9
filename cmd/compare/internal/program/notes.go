package program

import (
	"slices"
	"sync/atomic"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// leniency is what the runs so far got away with, and would not at a judge.
type leniency struct {
	leadingSpace, debugText atomic.Bool
	time, memory            atomic.Bool // past the judge's allowance, within the user's
	repeated                atomic.Bool // a run was cut off, and went well the second time
}

func (p *Program) noteUsage(e exit) {
	if p.Judges == (build.Allowance{}) || e.Exceeded != "" {
		return
	}
	if e.State.UserTime()+e.State.SystemTime() > p.Judges.Time {
		p.leniency.time.Store(true)
	}
	if e.Peak>>20 > int64(p.Judges.MemoryMB) {
		p.leniency.memory.Store(true)
	}
}

// Notes says what the build and the runs so far forgave that a judge would not.
func (p *Program) Notes() []lang.Phrase {
	notes := slices.Clone(p.Forgiven)
	if p.leniency.leadingSpace.Load() {
		notes = append(notes, lang.Say("The program prints white space before the answer. That is accepted here, but a judge may reject it."))
	}
	if p.leniency.debugText.Load() {
		notes = append(notes, lang.Say("The program prints more than the answer. --last-number ignores that, but a judge does not."))
	}
	if p.leniency.time.Load() {
		notes = append(notes, lang.Say("A run took longer than the %v that a judge allows.", p.Judges.Time))
	}
	if p.leniency.memory.Load() {
		notes = append(notes, lang.Say("A run needed more than the %d MB that a judge allows.", p.Judges.MemoryMB))
	}
	if note := p.RepeatNote(); note != nil {
		notes = append(notes, note)
	}
	return notes
}

// RepeatNote says that a run was forgiven, or is nil.
func (p *Program) RepeatNote() lang.Phrase {
	if !p.leniency.repeated.Load() {
		return nil
	}
	return lang.Say("A run timed out or was killed, and passed when it was repeated. That may have been the machine, or a hang that is rare.")
}
