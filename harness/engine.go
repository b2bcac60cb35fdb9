package harness

import "github.com/yutdiff/yutdiff/internal/engine"

// The types of the engine.
type (
	Solver  = engine.Solver
	Result  = engine.Result
	Outcome = engine.Outcome
	Failure = engine.Failure
	Search  = engine.Search
	Sweep   = engine.Sweep
)

// The outcomes.
const (
	Right    = engine.Right
	Skipped  = engine.Skipped
	Wrong    = engine.Wrong
	Errored  = engine.Errored
	Panicked = engine.Panicked
	TimedOut = engine.TimedOut
	Flaky    = engine.Flaky
)

// The functions of the engine, and its error.
var (
	ErrTimeout = engine.ErrTimeout
	Check      = engine.Check
	CrossCheck = engine.CrossCheck
	TestSolver = engine.TestSolver
	Prove      = engine.Prove
)
