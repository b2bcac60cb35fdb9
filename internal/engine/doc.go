// Package engine finds a solver's failure and explains it. Package harness is its
// public face, and documents each field. fuzz, bench and the command use it
// directly, since they also say where a solver comes from.
//
// A failure goes through three steps:
//
//  1. A search, a sweep, a fuzz worker or a benchmark sees it. That is a [Sighting].
//  2. The tracer finds out what a fresh process needs to fail too: the game alone,
//     some earlier games, or the whole run. See trace.go. A caller that names no
//     test gets no fresh process, and goes straight to step 3.
//  3. If the game alone will do, it is diagnosed and shrunk. See explain.go.
//
// The result is a [Failure], whose [Trace] says how far its command can be trusted.
package engine
