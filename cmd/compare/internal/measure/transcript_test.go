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
