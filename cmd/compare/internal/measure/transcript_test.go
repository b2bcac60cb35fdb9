package measure

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAPanicIsNotBlamedOnTheBenchmarkThatStartsMeanwhile(t *testing.T) {
	const output = "\x16=== RUN   BenchmarkSkips\n\x16--- SKIP: BenchmarkSkips\n" +
		"\x16=== RUN   BenchmarkA\n\x16=== RUN   BenchmarkA/x\nBenchmarkA/x \t 1\t 5 ns/op\n" +
		"\x16=== RUN   BenchmarkPanics\nBenchmarkPanics \t 1\n" +
		"\x16=== RUN   BenchmarkNext\npanic: boom\n"
	transcript := readTranscript(output, 1)
	failures := transcript.failures()
	assert.Equal(t, []string{"BenchmarkPanics"}, slices.Collect(maps.Keys(failures)))
	assert.Contains(t, failures["BenchmarkPanics"].Stderr, "panic: boom")
}

func TestAFailureReadsTheSameFromEveryVersionOfGo(t *testing.T) {
	for name, tc := range map[string]struct{ go126, go127, want string }{
		"an error of one line": {
			go126: "    a_test.go:5: wrong\n",
			go127: "\x0f    a_test.go:5: wrong\x0e\n",
			want:  "    a_test.go:5: wrong\n",
		},
		"an error that ends in a command": {
			go126: "    a_test.go:5: wrong\n        go test ./m\n",
			go127: "\x0f    a_test.go:5: wrong\n        go test ./m\x0e\n",
			want:  "    a_test.go:5: wrong\n        go test ./m\n",
		},
		"a colour": {
			go126: "    a_test.go:5: \x1b[31mred\n",
			go127: "    a_test.go:5: \x1b\x1b[31mred\n",
			want:  "    a_test.go:5: \x1b[31mred\n",
		},
		"the marks themselves": {
			go126: "    a_test.go:5: a\x0fb\x0ec\x16d\n",
			go127: "    a_test.go:5: a\x1b\x0fb\x1b\x0ec\x1b\x16d\n",
			want:  "    a_test.go:5: abcd\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, logged := range []string{tc.go126, tc.go127} {
				transcript := readTranscript("\x16=== RUN   BenchmarkA\n"+logged+"\x16--- FAIL: BenchmarkA\n\x16FAIL\n", 1)
				assert.Equal(t, tc.want, transcript.runOf("BenchmarkA").said.String())
				assert.Equal(t, "=== RUN   BenchmarkA\n"+tc.want+"--- FAIL: BenchmarkA\nFAIL\n", transcript.output)
				assert.True(t, transcript.runOf("BenchmarkA").failed)
				assert.True(t, transcript.finished)
			}
		})
	}
}

func TestAnEscapedMarkStartsNoFrame(t *testing.T) {
	transcript := readTranscript("\x16=== RUN   BenchmarkA\n    a_test.go:5: \x1b\x16--- FAIL: BenchmarkA\n\x16PASS\n", 1)
	assert.Empty(t, transcript.failures())
}
