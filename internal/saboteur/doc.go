// Package saboteur tests the product's verdicts. It is one solver, as a Go
// function and as a program, that misbehaves as a [Plan] tells it and keeps its
// own [Log] of what it did.
//
// The package's test draws a plan from a seed, and puts the saboteur before the
// library or the command as a user would. It then judges by the log, never by the report:
//
//  1. If it misbehaved, the verdict is no pass. A time-out that did not repeat may pass, with a note.
//     Once a sweep has saved a failure, no flag leads to a pass in that folder.
//  2. If it did not, the verdict is a pass, and its count is no larger than the calls in the log.
//  3. Unless it misbehaves once ever, the report says neither flaky nor that its command may pass.
//     A plain function starts no process to find out, so it may say flaky. A failure that comes
//     thousands of calls into a sample of saved state may have a command that is unconfirmed.
//  4. The printed command fails when a shell runs it, or the report says that it may pass.
//  5. Once the saboteur is mended, that command passes, and so does the first one, with the corpus and
//     the history that it left. A sweep that has saved a failure passes in a new folder, and never in the old one.
//  6. No process, and no temporary file, is left.
//
// It needs a Unix system. To try more seeds than go test does:
//
//	go test ./internal/saboteur -seeds 1-2000 -timeout 0
package saboteur
