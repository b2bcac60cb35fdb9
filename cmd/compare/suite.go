package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/testset"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/suite"
)

type suiteCommand struct {
	*app
	first, jobs        int
	dir, format, grade string
	force              bool
	save               outputFile
}

func (a *app) suiteCommand() *cobra.Command {
	s := &suiteCommand{app: a}
	cmd := &cobra.Command{
		Use:   "suite",
		Short: "Print or export the test suite, or grade your own tests",
		Long: `Print the suite as a case file. Its first 24 inputs catch every named fault, and
its first 300 every harmful fault of the catalogue.

--out writes it as files for oj test or as Kattis problem data. --grade takes
your own tests, as a case file or such a folder, and reports wrong expected
answers, the faults that they let through, and the inputs that close the holes.`,
		Example: `  compare suite --first 24
  compare suite --out test --format oj
  compare suite --grade my-tests --save more.txt`,
		Args: noArguments,
		RunE: s.run,
	}
	flags := cmd.Flags()
	flags.Var(count{&s.first, 1, 1_000_000}, "first", "take only the first N inputs")
	flags.StringVar(&s.dir, "out", "", "write a pair of files for each input into this `DIR`")
	flags.StringVar(&s.format, "format", "oj", "the `FORMAT` of --out: "+strings.Join(formats(), " or "))
	flags.BoolVar(&s.force, "force", false, "let --out overwrite files")
	flags.StringVar(&s.grade, "grade", "", "grade the tests at this `PATH`")
	flags.Var(&s.save, "save", "add the inputs that --grade suggests to this case file")
	cmd.MarkFlagsMutuallyExclusive("grade", "out")
	cmd.MarkFlagsMutuallyExclusive("grade", "first")
	completeWith(cmd, "format", formats())
	jobsFlag(cmd, &s.jobs)
	a.jsonFlag(cmd)
	return cmd
}

func formats() []string { return slices.Sorted(maps.Keys(testset.Layouts)) }

func (s *suiteCommand) run(cmd *cobra.Command, _ []string) error {
	n := len(suite.Cases())
	if s.first > 0 {
		n = min(n, s.first)
	}
	switch {
	case s.dir == "" && (s.force || cmd.Flags().Changed("format")):
		return errors.New("--format and --force go with --out DIR")
	case s.grade == "" && s.save != "":
		return errors.New("--save goes with --grade PATH")
	case s.grade != "":
		return s.gradeTests(cmd.Context())
	case s.dir != "":
		return s.export(n)
	case s.first > 0 || s.out.JSON:
		s.out.Cases(suite.Cases()[:n])
	default:
		fmt.Fprint(s.out, suite.File())
	}
	return nil
}

func (s *suiteCommand) export(n int) error {
	layout, ok := testset.Layouts[s.format]
	if !ok {
		return fmt.Errorf("no format is named %q: choose %s", s.format, strings.Join(formats(), " or "))
	}
	if err := testset.Export(s.dir, layout, n, s.force); err != nil {
		return err
	}
	s.note(fmt.Sprintf("%s now holds %s of the suite", s.dir, lang.Count("%d tests", n)))
	if layout.LacksSecretData(n) {
		s.note(fmt.Sprintf("warning: these are all samples, and Kattis's verifier refuses a problem with no secret data: use --first %d or more", suite.Samples+1))
	}
	return nil
}

func (s *suiteCommand) gradeTests(ctx context.Context) error {
	// Saving only adds lines, so it may go to a graded case file, but not into a folder's test.
	if err := s.save.refuse(testset.Files(s.grade)[1:]...); err != nil {
		return err
	}
	if s.save != "" {
		if err := testset.CheckSave(ctx, string(s.save)); err != nil {
			return err
		}
	}
	tests, err := testset.Import(ctx, s.grade, s.note)
	if err != nil {
		return err
	}
	grade, err := testset.GradeTests(ctx, tests, s.jobs)
	if err != nil {
		return err
	}
	s.out.Grade(grade)
	s.disagreed = !grade.Perfect()
	return s.saveCases(ctx, s.save, grade.Suggested)
}
