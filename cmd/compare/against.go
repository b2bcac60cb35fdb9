package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/internal/text"
)

// compareRevisions is bench --against.
func (b *bench) compareRevisions(cmd *cobra.Command) error {
	b.against.Solvers, b.against.TimeLimit = b.impls, b.limits.TimeLimit
	b.against.Turn = time.Second // as in go test
	if cmd.Flags().Changed("turn") {
		b.against.Turn = b.turn
	}
	if cmd.Flags().Changed("rounds") {
		b.against.Rounds = b.rounds
	}
	if b.gate.given {
		b.against.Gate = &measure.Gate{Margin: b.gate.fraction}
	}
	bar := b.startProgress(-1)
	b.against.Progress = func(benchmark string, rounds int) { bar.set(rounds, fmt.Sprintf("%s: round %d", benchmark, rounds)) }
	b.against.Copying = bar.show
	review, err := b.against.Run(cmd.Context())
	bar.end()
	for _, note := range review.Notes {
		b.note(note)
	}
	if len(review.Rows) == 0 {
		return err
	}

	result := view.Bench{Rows: review.Rows, OfGames: review.OfGames, OfRevisions: true, Gate: review.Gate}
	b.out.Bench(result)
	err = errors.Join(err, b.save(review.Series, result, append(review.Notes, view.Coverage(review))))
	_ = b.out.Flush() // so that the notes follow the table; the last Flush returns any error
	err = cmp.Or(err, b.applyGate(review))
	if b.out.JSON {
		b.note(view.Coverage(review))
	} else {
		fmt.Fprintln(b.out, text.Escape(view.Coverage(review)))
	}
	return err
}

// applyGate passes only what has been compared, and closely enough.
func (b *bench) applyGate(review measure.Review) error {
	var noisy []string
	for _, r := range review.Rows {
		if r.Ruling == measure.Beyond || r.Ruling == measure.Broken {
			b.disagreed = true
			b.note(fmt.Sprintf("%s does not pass --fail-if-slower %v", r.Name, &b.gate))
		}
		if r.Ruling == measure.TooNoisy {
			noisy = append(noisy, fmt.Sprintf("%s may be up to %sx slower", r.Name, text.ThreeDigits(r.Time.Comparison.High)))
		}
	}
	switch {
	case !b.gate.given || b.disagreed:
		return nil
	case len(review.Compared) == 0:
		return b.nothingToCompare(review)
	case review.LacksFile:
		return fmt.Errorf("--fail-if-slower cannot pass, since the copy of %s may lack a file: what it fails or skips does not work there with today's code either", b.against.Revision)
	case noisy != nil:
		return fmt.Errorf("the machine was too noisy to tell: %s. More --rounds, a longer --turn or a quieter machine would narrow that", strings.Join(noisy, ", and "))
	}
	return nil
}

func (b *bench) nothingToCompare(review measure.Review) error {
	err := fmt.Errorf("--fail-if-slower has nothing to compare: no benchmark gave a time both at %s and in the working tree", b.against.Revision)
	// A failure of the working tree has ended the gate already, so any that is left is the revision's.
	hasFailure := slices.ContainsFunc(review.Rows, func(r measure.Row) bool { return r.Failure != nil })
	if hasFailure && !review.LacksFile {
		return fmt.Errorf("%w. For --against, choose a commit where the benchmark works", err)
	}
	return err
}
