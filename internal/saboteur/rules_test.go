//go:build unix

package saboteur

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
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
	unconfirmed = regexp.MustCompile(`is\s+unconfirmed,\s+and\s+may\s+pass`)
	commandLine = regexp.MustCompile(`(?:To replay: |to reproduce: )(.*)`)
)

// play runs a scenario. It returns the report, and an error for each rule that the product broke.
func (u *user) play(s scenario) (report string, err error) {
	first := u.run(s.stage.script)
	if s.stage.repeats {
		first = first.then(u.runAsAdvised(s.stage.script))
	}
	err = errors.Join(
		passesOnlyIfRight(first),
		passesIfRight(s, first),
		blamesChanceOnlyIfTrue(s, first),
		u.replaysFail(first))
	if first.status != 0 {
		err = errors.Join(err, u.failsUntilMended(s), u.passesOnceMended(s, first))
	}
	return first.report, errors.Join(err, u.leavesNothing())
}

func passesOnlyIfRight(o outcome) error {
	isForgiven := o.misdeeds == 1 && o.onlyHangs == 1 && repeatNote.MatchString(o.report)
	if o.misdeeds > 0 && o.status == 0 && !isForgiven {
		return errors.New("rule 1: it misbehaved, and passed")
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

func blamesChanceOnlyIfTrue(s scenario, o outcome) error {
	report := o.report
	if s.comesLateInASample() {
		report = unconfirmed.ReplaceAllString(report, "")
	}
	switch {
	case s.IsOnceEver():
		return nil
	case flaky.MatchString(report) && !s.stage.isPlain:
		return errors.New("rule 3: it is called flaky")
	case excuse.MatchString(report):
		return errors.New("rule 3: it says that the command may pass")
	}
	return nil
}

// commandsIn returns the replays of a report, each once.
func commandsIn(report string) (commands []string) {
	for _, line := range commandLine.FindAllStringSubmatch(report, -1) {
		if !slices.Contains(commands, line[1]) {
			commands = append(commands, line[1])
		}
	}
	return commands
}

func (u *user) replaysFail(o outcome) error {
	if excuse.MatchString(o.report) {
		return nil
	}
	for _, command := range commandsIn(o.report) {
		// A command that is merely malformed fails too, so the log must show a deed.
		if again := u.run(command); again.status == 0 || again.misdeeds == 0 {
			return fmt.Errorf("rule 4: %s met %d misdeeds, and its exit status is %d:\n%s", command, again.misdeeds, again.status, again.report)
		}
	}
	return nil
}

// failsUntilMended is for a sweep that has left state.
func (u *user) failsUntilMended(s scenario) error {
	if !s.stage.keepsState {
		return nil
	}
	u.allowAnyBuild()
	if again := u.runAsAdvised(s.stage.script); again.status == 0 {
		return fmt.Errorf("rule 1: it was not mended, and passed after its failure was saved:\n%s", again.report)
	}
	return nil
}

func (u *user) passesOnceMended(s scenario, o outcome) error {
	mended := s.Plan
	mended.Deed = Nothing
	u.follow(mended)
	u.isMended = true
	if s.stage.keepsState && u.run(s.stage.script).status == 0 {
		return errors.New("rule 5: it passed in the folder that holds its failure")
	}
	for _, command := range append(commandsIn(o.report), s.stage.script) {
		if again := u.runAsAdvised(command); again.status != 0 {
			return fmt.Errorf("rule 5: the exit status of %s is still %d:\n%s", command, again.status, again.report)
		}
	}
	return nil
}

func (u *user) leavesNothing() error {
	// A process that has been killed may take a moment to end.
	for giveUp := time.Now().Add(5 * time.Second); u.log.HasLiveProcess(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(giveUp) {
			return errors.New("rule 6: a process is left")
		}
	}
	left, err := os.ReadDir(u.temp)
	require.NoError(u.t, err)
	if len(left) > 0 {
		return fmt.Errorf("rule 6: the temporary file %s is left", left[0].Name())
	}
	return nil
}
