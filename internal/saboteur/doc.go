// Package saboteur tests the product's verdicts. It is one solver, as a Go
// function and as a program, that misbehaves as a [Plan] tells it and keeps its
// own [Log] of what it did.
//
// The package's test draws a plan from a seed, and puts the saboteur before the
// library or the command as a user would. It then judges by the log, never by the report:
//
//  1. If it misbehaved, the verdict is no pass. A time-out that did not repeat may pass, with a note.
//  2. If it did not, the verdict is a pass, and its count is no larger than the calls in the log.
//  3. Unless it misbehaves once ever, the report does not say flaky.
//  4. The printed command fails when a shell runs it, or the report says why it may not.
//  5. No process, and no temporary file, is left.
//
// It needs a Unix system. To try more seeds than go test does:
//
//	go test ./internal/saboteur -seeds 1-2000 -timeout 0
package saboteur
