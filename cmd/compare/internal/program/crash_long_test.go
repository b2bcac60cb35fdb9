//go:build long && unix

package program_test

import "testing"

func TestLongAHeadlineQuotesOnlyTheFatalError(t *testing.T) {
	const (
		one     = "RTE: exit status 1"
		aborted = `RTE: killed by SIGABRT \(aborted\)`
		caught  = "import traceback\ntry: [][0]\nexcept IndexError: traceback.print_exc()\n"
		deep    = "import sys, threading; sys.setrecursionlimit(10**4)\n"
		mutual  = "def f(n): return g(n + 1)\ndef g(n): return f(n + 1)\n"
	)
	assertCrashes(t, map[string]crashing{
		"deep.java":   {java("f();"), one + `: java.lang.StackOverflowError \(deep.java:1\)`},
		"debug.java":  {java("System.out.println(\"Error\"); System.err.print(\"Error\");\nint[] x = null; x[0] = 1;"), one + `: java.lang.NullPointerException.* \(debug.java:3\)`},
		"caught.java": {java(`new Exception("a", new Error("b")).printStackTrace(); System.exit(1);`), one},
		"side.java":   {java("Thread t = new Thread(Main::f); t.start(); t.join();\na[0] = null;"), one + `: java.lang.ArrayIndex.* \(side.java:3\)`},
		"chain.java": {java(`new Error("caught", new Error("early")).printStackTrace(); Error cause = new Error("inner");
			Error e = new Error("outer\nmore", cause); e.addSuppressed(new Error("s", new Error("t"))); throw e;`), one + `: java.lang.Error: inner \(chain.java:\d\)`},
		"static.java": {"class Main { static int[] a = {};\nstatic { a[0] = 1; }\npublic static void main(String[] x) {} }", one + `: java.lang.ArrayIndex.* \(static.java:2\)`},
		"heap.java":   {java("long[] all = new long[1 << 30];"), "MLE: .*"},

		"at.cpp":       {"#include <vector>\n#include <cstdio>\nint main() { fputs(\"debug\", stderr); return std::vector<int>().at(3); }", aborted + ": std::out_of_range: vector::.*"},
		"assert.c":     {"#include <assert.h>\nint main() { assert(1 == 2); }", aborted + `: Assertion .1 == 2. failed. \(assert.c:2\)`},
		"foreign.c":    {`int main() { perror("panic: out of memory\n\ngoroutine 1 [running]"); return 2; }`, "RTE: exit status 2"},
		"chain.py":     {"try: [][0]\nexcept IndexError as e:\n    raise ValueError('a\\nb') from e", one + `: ValueError: a \(chain.py:3\)`},
		"later.py":     {caught + "{}[1]", one + `: KeyError: 1 \(later.py:4\)`},
		"caught.py":    {caught + "raise SystemExit(1)", one},
		"deep.py":      {deep + "def f(n): return f(n + 1)\nf(0)", one + `: RecursionError: .* \(deep.py:2\)`},
		"two.py":       {deep + mutual + "f(0)", one + `: RecursionError: .* \(two.py:[23]\)`},
		"far.py":       {deep + "def g(n): return g(n + 1) if n < 5000 else [][0]\ng(0)", one + `: IndexError: .* \(far.py:2\)`},
		"worker.py":    {deep + mutual + "threading.Thread(target=f, args=[0]).start()", `WA: printed nothing: RecursionError: .* \(worker.py:[23]\)`},
		"bystander.py": {deep + mutual + "t = threading.Thread(target=f, args=[0]); t.start(); t.join(); sys.exit(1)", one},
		"own.py":       {"class NoMemoryError(Exception): pass\nraise NoMemoryError('full')", one + `: NoMemoryError: full \(own.py:2\)`},
		"heap.py":      {"all = [0] * (1 << 60)", "MLE: .*"},
		"gave-up.py":   {"print('no such square')\nraise SystemExit('out of memory')", one},
		"thread.py":    {"import threading\nprint('start')\nthreading.Thread(target=lambda: [][0]).start()", `WA: did not print a whole number: IndexError: .* \(thread.py:3\)`},

		"chain.js":  {"console.error(new TypeError('caught'))\nthrow new Error('outer', {cause: new RangeError('inner')})", one + `: Error: outer \(chain.js:2\)`},
		"caught.js": {"console.error(new TypeError('caught')); process.exit(1)", one},
		"later.js":  {"try { require('vm').runInThisContext('throw new Error(1)') } catch (e) { console.error(e.stack) }\nthrow new Error('second')", one + `: Error: second \(later.js:2\)`},
		"own.js":    {"class MemoryError extends Error { get name() { return 'MemoryError' } }\nthrow new MemoryError('full')", one + `: MemoryError: full \(own.js:2\)`},
		"file.js":   {"require('fs').readFileSync('/no/such')", one + `: Error: ENOENT.* \(file.js:1\)`},

		"debug.go": {"package main\nfunc main() { println(\"panic: not yet\")\nvar p *int; *p = 1 }", `RTE: exit status 2: panic: runtime error: invalid memory.* \(debug.go:3\)`},
		"later.go": {`package main; import "runtime/debug"
			func try() { defer func() { println("panic:", recover().(string) + "\n"); debug.PrintStack() }(); panic("first") }
			func main() { try(); panic("second") }`, `RTE: exit status 2: panic: second \(later.go:3\)`},
		"chain.go": {"package main\nfunc main() { defer func() { recover(); panic(\"second\") }()\npanic(\"first\") }", `RTE: exit status 2: panic: second \(chain.go:2\)`},

		"caught.rs": {"fn main() { let _ = std::panic::catch_unwind(|| panic!(\"caught\"));\npanic!(\"fatal\") }", `RTE: exit status 101: fatal \(caught.rs:2\)`},
		"joined.rs": {"fn main() { std::thread::spawn(|| panic!(\"first\"))\n.join().unwrap() }", `RTE: exit status 101: first \(joined.rs:1\)`},
		"result.rs": {`fn main() -> Result<(), i32> { Err(7) }`, one + ": Error: 7"},
	})
}
