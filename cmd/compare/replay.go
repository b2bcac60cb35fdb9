package main

import (
	"slices"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/text"
)

// checkCommandFor returns the command that judges a subject, named by its arguments, on one input.
func checkCommandFor(dice []int, subject []string) string {
	packed := cases.PackSequence([][]int{dice})
	return text.Command(slices.Concat([]string{text.Program(), "check", "--dice", packed}, subject)...)
}

// sequenceCommand returns the command that gives a subject several games in one process.
func sequenceCommand(games [][]int, subject []string) string {
	packed := cases.PackSequence(games)
	return text.Command(slices.Concat([]string{text.Program(), "sweep", "--dice", packed}, subject)...)
}

// originOf says how to run a built-in solver in a fresh process, which is this
// executable again. See runProcess for the other side.
func (a *app) originOf(s engine.Solver) fresh.Origin {
	var origin fresh.Origin
	if a.isProcess {
		origin = fresh.OfExecutable(s.Name)
	}
	origin.Command = a.commandFor([]string{"--impl", s.Name})
	return origin
}

// commandFor returns the Command of an origin. With no games, that is the command that is running.
func (a *app) commandFor(subject []string) func(games [][]int) string {
	return func(games [][]int) string {
		if games == nil {
			return text.Command(append([]string{text.Program()}, a.args...)...)
		}
		return sequenceCommand(games, subject)
	}
}
