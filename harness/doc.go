// Package harness checks solvers of dice yut-nori (Baekjoon 17825).
//
// To test a solver of your own, call [TestSolver]; to prove it on every input,
// call [Prove]. To compare several on games of your choice, wrap each in a
// [Solver] and call [Check], which returns a small counterexample as an error, or
// [CrossCheck], which returns what each did.
//
// Every answer is judged by the package's own arbiter, so solvers that agree on
// a wrong answer still fail.
//
// A failure ends with a command that fails again. To make sure of that, TestSolver,
// Prove, Check and [Sweep] start the test binary anew a few times after a failure.
// It runs only the calling test, and only as far as the call that failed.
package harness
