// Package harness checks solvers of dice yut-nori (Baekjoon 17825).
//
// Wrap each solver of your own in a [Solver]. Then test it with [Test], and prove it
// on every input with [TestEveryInput]. To compare several on games of your choice,
// call [Check], which returns a small counterexample as an error, or [CrossCheck],
// which returns what each did.
//
// Every answer is judged by the package's own arbiter, so solvers that agree on
// a wrong answer still fail.
//
// The functions that take a *testing.T end a failure with a command that fails again.
// To make sure of that, they start the test binary anew a few times, to run only the
// failing subtest. The others are plain functions: they start no process, and return
// an error with the dice.
package harness
