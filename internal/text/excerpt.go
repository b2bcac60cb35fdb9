package text

import (
	"fmt"
	"slices"
	"strings"
)

// Excerpt shortens what a program printed to about limit bytes. It folds lines
// that repeat, and then keeps the start and the end, since runtimes name an error at either.
func Excerpt(s string, limit int) string {
	s = foldRepeats(s)
	if len(s) <= limit {
		return s
	}
	start, end := Head(s, limit/2), Tail(s, limit/2)
	if at := strings.LastIndexByte(start, '\n'); at > 0 {
		start = start[:at]
	}
	if _, wholeLines, _ := strings.Cut(end, "\n"); strings.TrimSpace(wholeLines) != "" {
		end = wholeLines
	}
	return start + "\n...\n" + end
}

func foldRepeats(s string) string {
	var folded strings.Builder
	for lines := slices.Collect(strings.Lines(s)); len(lines) > 0; {
		length, times := repeatAtStart(lines)
		folded.WriteString(strings.Join(lines[:length], ""))
		if times > 1 {
			fmt.Fprintf(&folded, "[the last %s, %s times in all]\n", lastLines(length), Number(times))
		}
		lines = lines[length*times:]
	}
	return folded.String()
}

func lastLines(n int) string {
	if n == 1 {
		return "line"
	}
	return Number(n) + " lines"
}

// repeatAtStart returns the length of a block that the lines begin by repeating,
// and how often. Functions that call one another make blocks of several lines.
func repeatAtStart(lines []string) (length, times int) {
	const longestBlock, fewestTimes = 8, 4
	for length = 1; length <= longestBlock; length++ {
		times = 1
		for (times+1)*length <= len(lines) && slices.Equal(lines[:length], lines[times*length:][:length]) {
			times++
		}
		if times >= fewestTimes {
			return length, times
		}
	}
	return 1, 1
}
