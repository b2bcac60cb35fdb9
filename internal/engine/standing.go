package engine

import "github.com/yutdiff/yutdiff/internal/text"

// A Standing says how far a failure's command can be trusted.
type Standing int

// The standings.
const (
	Confirmed  Standing = iota // the failure's games failed each time that they were tried
	WholeRun                   // no short sequence of games fails, but a repeat of the whole run did
	Chance                     // the same games gave different results
	Overlapped                 // calls ran at once, and the failure did not come back with one job
	Untraced                   // the failure did not come back in a new process, which lacks the other tests' calls
	Unreached                  // no new process came to the solver, as when its test is skipped there
)

// A Trace is what came of trying a failure again.
type Trace struct {
	Standing   Standing
	Call       int  // the number of the call that failed, where the command is a whole run
	IsCutShort bool // the time limit of go test ended the explanation
}

// Sentences says what the command does, or why it may not fail, and whether time ran out.
func (t Trace) Sentences() []string {
	sentences := t.onStanding()
	if t.IsCutShort {
		sentences = append(sentences, "The time limit of go test cut this explanation short. A longer -timeout may tell more.")
	}
	return sentences
}

func (t Trace) onStanding() []string {
	const tryRace = "Try it with the flag -race, which finds memory that goroutines share."
	switch t.Standing {
	case WholeRun:
		return []string{"No short sequence of games shows the failure. The command below is the run that found it, which fails on call " + text.Number(t.Call) + "."}
	case Chance:
		return []string{"The same games gave different results, so the command below may pass.", tryRace}
	case Overlapped:
		return []string{"Calls overlapped, and the failure did not come back with one job, so the command below may pass.", tryRace}
	case Untraced:
		return []string{
			"No short sequence of games shows the failure, which came on call " + text.Number(t.Call) + ". Its cause may lie further back, or in another test.",
			"The command below is the run that found it. It is unconfirmed, and may pass.",
		}
	case Unreached:
		return []string{"The replay is unconfirmed: no fresh process came to the solver. If its answer depends on earlier calls, the replay may pass."}
	}
	return nil
}

// NeedsWholeRun reports whether the command is the run that found the failure, and not some games.
func (t Trace) NeedsWholeRun() bool {
	return t.Standing == WholeRun || t.Standing == Overlapped || t.Standing == Untraced
}
