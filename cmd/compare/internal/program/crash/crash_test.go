package crash_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/crash"
)

// These are the frames of other systems and versions. The tests of package program run real programs.
func TestACommandIsKnownByTheFrameOfAnyRuntime(t *testing.T) {
	for want, run := range map[string]crash.Run{
		"attempt to divide by zero": {Status: 101, Stderr: "thread 'main' panicked at 'attempt to divide by zero', a.rs:2:5\n"},
		"std::out_of_range: vector": {Status: crash.Killed, Stderr: "libc++abi: terminating due to uncaught exception of type std::out_of_range: vector\n"},
		"int":                       {Status: 3, Stderr: "terminate called after throwing an instance of 'int'\r\n"},
		"Assertion failed: (x)":     {Status: crash.Killed, Stderr: "Assertion failed: (x), function main, file a.c, line 3.\n"},
		"TypeError: a":              {Stderr: "(node:7) UnhandledPromiseRejectionWarning: TypeError: a\n(node:7) UnhandledPromiseRejectionWarning: Unhandled promise\n"},
		"java.lang.Error":           {Status: 1, Stderr: "Exception in thread \"main\" java.lang.Error\n"},
		"":                          {Status: 5, Stderr: "Exception in thread \"main\" java.lang.Error\n\tat A\n"},
	} {
		assert.Equal(t, want, crash.Find(run).Words)
	}
}
