package program

import (
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/yutdiff/yutdiff/internal/lang"
)

// forgiven is what the runs so far got away with, and would not at a judge.
type forgiven struct {
	leadingSpace, debugText atomic.Bool
	time, memory            atomic.Bool // past the judge's allowance, within the user's
}

// An allowance is what the judge gives a language.
type allowance struct {
	time     time.Duration
	memoryMB int
}

func (p *Program) noteUsage(e exit) {
	if p.judges == (allowance{}) || e.Exceeded != "" {
		return
	}
	if e.State.UserTime()+e.State.SystemTime() > p.judges.time {
		p.forgiven.time.Store(true)
	}
	if e.Peak>>20 > int64(p.judges.memoryMB) {
		p.forgiven.memory.Store(true)
	}
}

// Notes says what the build and the runs so far forgave that a judge would not.
func (p *Program) Notes() []lang.Phrase {
	notes := slices.Clone(p.notes)
	if p.forgiven.leadingSpace.Load() {
		notes = append(notes, lang.Say("The program prints white space before the answer. That is accepted here, but a judge may reject it."))
	}
	if p.forgiven.debugText.Load() {
		notes = append(notes, lang.Say("The program prints more than the answer. --last-number ignores that, but a judge does not."))
	}
	if p.forgiven.time.Load() {
		notes = append(notes, lang.Say("A run took longer than the %v that a judge allows.", p.judges.time))
	}
	if p.forgiven.memory.Load() {
		notes = append(notes, lang.Say("A run needed more than the %d MB that a judge allows.", p.judges.memoryMB))
	}
	return notes
}

// noteOtherFiles tells a solution of several files that it cannot be submitted as it is.
func (b *build) noteOtherFiles() {
	for _, path := range b.imports {
		// The judge has the first, and the other two have a note of their own.
		if slices.Contains([]string{"stdc++.h", "pch.h", "stdafx.h"}, filepath.Base(path)) {
			continue
		}
		if relative, err := filepath.Rel(filepath.Dir(b.original), path); err == nil {
			path = relative
		}
		b.noteNeeds(filepath.ToSlash(path))
		return
	}
}

func (b *build) noteNeeds(fileOrModule string) {
	b.notes = append(b.notes, lang.Say("The program needs %s. A judge takes one file, and has only the standard library.", fileOrModule))
}
