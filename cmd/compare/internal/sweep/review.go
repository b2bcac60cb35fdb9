package sweep

import (
	"context"
	"fmt"
	"slices"
)

// anyBuildAdvice ends every message that names --any-build.
const anyBuildAdvice = "if it is the same program, add --any-build; a changed program needs a new folder"

// reviewFailures applies the rule that a failure is final for its folder. Only the build that
// failed may go on there, and no flag has a say: what was right before a mend proves nothing after it.
func (s Sweep) reviewFailures(states []State) error {
	failed := slices.DeleteFunc(slices.Clone(states), func(saved State) bool { return !saved.Failed() })
	for _, saved := range failed {
		if s.Build.Unknown != "" || s.Build.Digest != saved.Build {
			s.FoundSaved(saved)
			return fmt.Errorf("%s holds a failure, which is final for its folder, and this is not known to be the same build: begin again in another folder", saved.pathIn(s.Dir))
		}
	}
	if len(failed) > 0 {
		s.FoundSaved(failed[0])
		s.Note(failed[0].pathIn(s.Dir) + " holds a failure, which is final for its folder: once it is mended, begin again in another folder")
	}
	return nil
}

// review takes in the shard's saved state, if that is about the program that is there now.
func (s Sweep) review(ctx context.Context, state *State, saved State) error {
	if s.Build.Unknown != "" && !s.AnyBuild {
		return fmt.Errorf("cannot tell whether %s is about the program that is there now, since %s: %s", saved.pathIn(s.Dir), s.Build.Unknown, anyBuildAdvice)
	}
	state.Tally, state.Saved = saved.Tally, saved.Checked
	state.BuildKnown = state.BuildKnown && saved.BuildKnown
	if saved.Failed() {
		return nil
	}
	if err := s.sample(ctx, state); err != nil {
		return err
	}
	// A failure of the sample falls under the same rule: another build's count does not go on.
	saved.Simplest = state.Simplest
	return s.reviewFailures([]State{saved})
}
