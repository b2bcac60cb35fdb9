//go:build unix

package saboteur

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/stretchr/testify/require"
)

// The words of a report that the rules speak of. A line may break at any space.
var (
	repeatNote  = regexp.MustCompile(`passed\s+when\s+it\s+was\s+repeated`)
	flaky       = regexp.MustCompile(`(?i)\bflaky\b`)
	excuse      = regexp.MustCompile(`may\s+pass`)
	commandLine = regexp.MustCompile(`(?:To replay: |to reproduce: )(.*)`)
)

// play runs a scenario. It returns the report, and an error for each rule that the product broke.
func (u *user) play(s scenario) (report string, err error) {
	first := u.run(s.stage.script)
	return first.report, errors.Join(
		passesOnlyIfRight(first),
		passesIfRight(s, first),
		isFlakyOnlyByChance(s, first),
		u.replaysFail(first),
		u.leavesNothing())
}

var errFalsePass = errors.New("rule 1: it misbehaved, and passed")

func passesOnlyIfRight(o outcome) error {
	isForgiven := o.misdeeds == 1 && o.onlyHangs == 1 && repeatNote.MatchString(o.report)
	if o.misdeeds > 0 && o.status == 0 && !isForgiven {
		return errFalsePass
	}
	return nil
}

func passesIfRight(s scenario, o outcome) error {
	switch {
	case o.misdeeds > 0:
		return nil
	case o.status != 0:
		return fmt.Errorf("rule 2: it behaved, and the exit status is %d", o.status)
	case o.calls == 0:
		return errors.New("rule 2: it passed without a call")
	case s.stage.count == nil:
		return nil
	}
	claims := s.stage.count.FindAllStringSubmatch(o.report, -1)
	if claims == nil {
		return errors.New("rule 2: the pass does not say how much was run")
	}
	for _, claim := range claims {
		count, err := strconv.ParseInt(strings.ReplaceAll(claim[1], ",", ""), 10, 64)
		if err != nil || count > o.calls {
			return fmt.Errorf("rule 2: it says %q, and the log has %d calls", claim[0], o.calls)
		}
	}
	return nil
}

func isFlakyOnlyByChance(s scenario, o outcome) error {
	if flaky.MatchString(o.report) && !s.IsOnceEver() {
		return errors.New("rule 3: it is called flaky")
	}
	return nil
}

func (u *user) replaysFail(o outcome) error {
	if excuse.MatchString(o.report) {
		return nil
	}
	tried := map[string]bool{}
	for _, line := range commandLine.FindAllStringSubmatch(o.report, -1) {
		command := line[1]
		if tried[command] {
			continue
		}
		tried[command] = true
		// A command that is merely malformed fails too, so the log must show a deed.
		if again := u.run(command); again.status == 0 || again.misdeeds == 0 {
			return fmt.Errorf("rule 4: %s met %d misdeeds, and its exit status is %d:\n%s", command, again.misdeeds, again.status, again.report)
		}
	}
	return nil
}

func (u *user) leavesNothing() error {
	// A process that has been killed may take a moment to end.
	for giveUp := time.Now().Add(5 * time.Second); u.log.HasLiveProcess(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(giveUp) {
			return errors.New("rule 5: a process is left")
		}
	}
	left, err := os.ReadDir(u.temp)
	require.NoError(u.t, err)
	if len(left) > 0 {
		return fmt.Errorf("rule 5: the temporary file %s is left", left[0].Name())
	}
	return nil
}
