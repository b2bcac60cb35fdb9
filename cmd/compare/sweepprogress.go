package main

import (
	"fmt"
	"time"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/sweep"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

func (s *sweepCommand) progressOn(bar *progress) func(sweep.State, time.Duration) {
	// A batch sweep begins with small batches, and their pace says little.
	const rampUp = 15 * time.Second
	began := time.Now()
	started, estimated := false, false
	return func(state sweep.State, left time.Duration) {
		if !started {
			started = true
			if state.Checked > 0 {
				s.note("resuming after " + lang.Count("%d inputs", state.Checked))
			}
			return
		}
		if !estimated && (!s.batch || time.Since(began) > rampUp) {
			estimated = true
			s.noteIfLong(left)
		}
		bar.set(state.Checked, fmt.Sprintf("%s checked, %s differ, %v left", text.Number(state.Checked), text.Number(state.Differ), left.Round(time.Second)))
	}
}

func (s *sweepCommand) noteIfLong(left time.Duration) {
	if left <= time.Hour {
		return
	}
	advice := "--state DIR lets it stop and resume, and --shard I/N splits it"
	if !s.batch && len(s.impls) == 0 {
		advice = "--batch spares a program's start-up, " + advice
	}
	s.note(fmt.Sprintf("this sweep will take about %v; %s", view.Duration(left), advice))
	s.note("two changes shorten a search most: of several pieces that share a square, try only one; " +
		"and give up a play that cannot beat the best so far, even at 40 points for each die that is left")
}
