package sweep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/yutdiff/yutdiff/internal/cases"
)

// errStands ends a sweep whose saved failure stands, and whose saved counts may be another program's.
var errStands = errors.New("the saved failure stands")

// review takes into the state as much of the saved one as holds of the program that is there now.
// With an error, the saved state is left as it was.
func (s Sweep) review(ctx context.Context, state *State, saved State) error {
	if s.Build.Unknown != "" && !s.AnyBuild && !s.failureStands(saved) {
		return fmt.Errorf("cannot tell whether %s is about the program that is there now, since %s: begin again in another folder, or go on with --any-build",
			filepath.Join(s.Dir, fileName(s.Shard)), s.Build.Unknown)
	}
	state.Tally, state.FirstFailure, state.Saved = saved.Tally, saved.FirstFailure, saved.Checked
	state.BuildKnown = state.BuildKnown && saved.BuildKnown
	if !saved.Failed() {
		return s.sample(ctx, state)
	}
	if s.failureStands(saved) {
		s.Note(fmt.Sprintf("the saved failure on %s stands, since the program is not known to have changed: once it is mended, begin again in another folder", cases.Format(saved.Simplest.Dice)))
		if !s.isKnownToBe(saved.Build) {
			return errStands
		}
		return nil
	}
	if err := s.goBack(ctx, state); err != nil {
		return err
	}
	return s.save(ctx, *state, true) // there may be no input left, and so no later save
}

func (s Sweep) isKnownToBe(build string) bool {
	return s.Build.Unknown == "" && s.Build.Digest == build
}

// failureStands is the rule for a saved failure, and no flag has a say in it. A run without the
// failure shows a mend only if the code is another, or if it may be and the failure came every time.
func (s Sweep) failureStands(saved State) bool {
	hasOtherCode := saved.FailedCode != "" && saved.FailedCode != s.Build.Code
	if !saved.Failed() || hasOtherCode {
		return false
	}
	return s.isKnownToBe(saved.Build) || !saved.failsEveryTime()
}

// goBack drops what was counted from the saved failure on, since that was another program's doing.
// If the failure is still there, it is kept even if the sweep does not meet it again.
func (s Sweep) goBack(ctx context.Context, state *State) error {
	saved := state.Simplest
	now, err := s.retry(ctx, saved)
	if err != nil {
		return err
	}
	fate := "is gone"
	if now != nil {
		fate, state.FailedCode = "is still there", s.Build.Code
	}
	if saved.WholeRun {
		state.RightBefore = 0 // only the whole run can show it
	}
	state.Tally, state.Saved = Tally{Checked: state.RightBefore}, state.RightBefore
	if err := s.sample(ctx, state); err != nil {
		return err
	}
	state.Simplest = cmp.Or(state.Simplest, now)
	s.Note(fmt.Sprintf("the saved failure on %s %s, so the sweep goes on from before it", cases.Format(saved.Dice), fate))
	return nil
}

// retry returns the failure that the games of a saved one give now, or nil. It tries many
// times, since a failure by the toss of a coin may have passed for one that comes every time.
func (s Sweep) retry(ctx context.Context, saved *Difference) (*Difference, error) {
	const mostRuns = 30
	began := time.Now()
	for runs := 0; runs < mostRuns && time.Since(began) < sampleTime; runs++ {
		now, err := s.Replay(ctx, append(slices.Clone(saved.Earlier), saved.Dice))
		switch {
		case err != nil:
			return nil, err
		case now.Failed() && now.Simplest.Got == saved.Got:
			return saved, nil // which says more of it
		case now.Failed():
			return now.Simplest, nil
		}
	}
	return nil, nil
}
