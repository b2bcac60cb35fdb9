//go:build unix

package saboteur

import (
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/yutdiff/yutdiff/internal/game/gen"
)

// A scenario is a plan, and the setting in which the product meets it.
type scenario struct {
	Plan
	stage    stage
	shape    string // of a user's subtests
	jobs     int
	argument string // with one, the build of the program is not known
}

func (s scenario) String() string {
	return fmt.Sprintf("%s (%s, %d jobs, argument %q): %+v", s.stage.name, s.shape, s.jobs, s.argument, s.Plan)
}

// limit is short only where a hang is waited for, so that a busy machine changes no other verdict.
func (s scenario) limit() time.Duration {
	if s.Deed == Hang || s.Deed == WrongThenHang {
		return time.Second
	}
	return 10 * time.Second
}

// comesLateInASample reports whether the deed is on a call that only a sample of saved state reaches.
// The time for shortening so many games may run out, and the replay is then the whole run, unconfirmed.
func (s scenario) comesLateInASample() bool {
	return s.stage.form == runPerBatch && s.When == OnCall && s.Call > batchInputs
}

func oneOf[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// draw makes the scenario of a seed.
func draw(seed uint64) scenario {
	r := gen.Seeded(seed)
	s := scenario{stage: oneOf(r, stages...), shape: oneOf(r, "alone", "nested", "parallel", "map"), jobs: oneOf(r, 1, 2)}

	deeds := []Deed{Wrong, Error, Panic, Crash, ExitZero, Hang, WrongThenHang, Nothing, SlowFirstCall}
	if s.stage.form != asFunction {
		deeds = append(deeds, NoLine, TwoLines)
	}
	s.Deed = oneOf(r, deeds...)
	s.When = oneOf(r, OnGame, OnCall, OnCall, AfterGame, WhileExplained)
	s.Game = oneOf(r, s.stage.games...)
	if s.stage.form == asFunction && oneOf(r, true, false) {
		// A short game that fails just as the bug does is the hardest to tell from the bug.
		s.OnShortGames = Panic
		if s.Deed == Wrong || s.Deed == Error {
			s.OnShortGames = s.Deed
		}
	}
	s.Buffered = oneOf(r, true, false)
	// A process that gets one game has nothing of its own to count or remember.
	s.AcrossRuns = s.stage.form == runPerGame || (s.When != AfterGame && oneOf(r, true, false))

	const few = 12
	s.Call = 1 + r.Int64N(few)
	if s.When == OnCall {
		// The last calls are those that only time or measure, and the easiest to leave unjudged.
		calls := s.stage.calls
		s.Call = oneOf(r, s.Call, max(calls+1-s.Call, 1), 1+int64(r.Float64()*float64(calls)))
	}
	s.argument = oneOf(r, "", "argument")
	return s
}
