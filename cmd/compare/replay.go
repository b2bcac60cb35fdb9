package main

import (
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/text"
)

// checkCommandFor returns the command that judges a subject, named by its arguments, on one input.
func checkCommandFor(dice []int, subject []string) string {
	packed := strings.ReplaceAll(cases.Format(dice), " ", "")
	return text.Command(slices.Concat([]string{text.Program(), "check", "--dice", packed}, subject)...)
}

// sequenceCommand returns the command that gives a subject several games in one process.
func sequenceCommand(games [][]int, subject []string) string {
	packed := strings.ReplaceAll(cases.FormatSequence(games), " ", "")
	return text.Command(slices.Concat([]string{text.Program(), "sweep", "--dice", packed}, subject)...)
}

// originOf says how to run a built-in solver in a fresh process, which is this
// executable again. See runProcess for the other side.
func (a *app) originOf(s engine.Solver) fresh.Origin {
	origin := fresh.Origin{Command: func(games [][]int) string { return sequenceCommand(games, []string{"--impl", s.Name}) }}
	if a.isProcess {
		origin.Run = fresh.Process{Solver: s.Name}.Run
	}
	return origin
}
