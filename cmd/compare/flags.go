package main

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/internal/lang"
)

// A count is a flag for a whole number within limits.
type count struct {
	value       *int
	least, most int
}

func (c count) String() string { return strconv.Itoa(*c.value) }
func (c count) Type() string   { return "N" }

func (c count) Set(s string) error {
	n, err := strconv.Atoi(s)
	if err != nil || n < c.least || n > c.most {
		return fmt.Errorf("give a whole number from %d to %d", c.least, c.most)
	}
	*c.value = n
	return nil
}

// A span is a flag for a length of time. A bare number means seconds.
type span struct {
	value *time.Duration
	least time.Duration
}

func (s span) Type() string { return "duration" }

func (s span) String() string {
	if *s.value == 0 {
		return "0"
	}
	return s.value.String()
}

func (s span) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	d, err := time.ParseDuration(text)
	if err != nil || d < s.least {
		return fmt.Errorf("give a time such as 2s or 500ms, at least %v", s.least)
	}
	*s.value = d
	return nil
}

// A single is a flag for text that must not be given twice, since the second would drop the first.
type single struct {
	value  *string
	advice string // for whoever does give it twice
}

func (s single) String() string { return *s.value }
func (s single) Type() string   { return "string" }

func (s single) Set(text string) error {
	if *s.value != "" {
		return fmt.Errorf("it is %q already, and takes one value: %s", *s.value, s.advice)
	}
	*s.value = text
	return nil
}

// A percentage is a flag such as 5%. The sign is required, since 0.05 could mean either.
type percentage struct {
	fraction float64
	given    bool
}

func (p *percentage) Type() string { return "PERCENT" }

func (p *percentage) String() string {
	if !p.given {
		return ""
	}
	return strconv.FormatFloat(100*p.fraction, 'g', 6, 64) + "%"
}

func (p *percentage) Set(s string) error {
	number, hasSign := strings.CutSuffix(s, "%")
	percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	inRange := percent >= 0 && percent <= math.MaxInt32
	if !hasSign || err != nil || !inRange {
		return errors.New("give a percentage such as 5%")
	}
	*p = percentage{fraction: percent / 100, given: true}
	return nil
}

// A language is a flag for the language of reports.
type language struct{ value *lang.Language }

func (l language) String() string { return "" }
func (l language) Type() string   { return "LANG" }

func (l language) Set(code string) (err error) {
	*l.value, err = lang.Parse(code)
	return err
}

func jobsFlag(cmd *cobra.Command, jobs *int) {
	*jobs = runtime.GOMAXPROCS(0)
	cmd.Flags().VarP(count{jobs, 1, 1024}, "jobs", "j", "how many to run at once")
}

func seedFlag(cmd *cobra.Command, seed *uint64) {
	cmd.Flags().Uint64Var(seed, "seed", 1, "seed `N` of the random games")
}

func htmlFlag(cmd *cobra.Command, file *outputFile) {
	cmd.Flags().Var(file, "html", "also write a self-contained web page")
}

func (a *app) jsonFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.out.JSON, "json", false, "print JSON, an object a line")
}

func (a *app) boardFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.out.Board, "board", false, "draw plays on the board")
}

func completeWith(cmd *cobra.Command, flag string, choices []string) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp)))
}
