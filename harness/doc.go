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
// A failure ends with a command that fails again. To make sure of that, the test
// binary is started anew a few times after a failure, to run only the calling test.
// There, a check that has not done its work skips its test or returns an error.
package harness
