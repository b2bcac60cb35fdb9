// Package text keeps other people's text harmless in a terminal or a command,
// and spells numbers for people.
package text

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Escape spells out control characters, line breaks and bytes that are not
// UTF-8, as Go would in a string literal, and leaves the rest alone.
func Escape(s string) string {
	var escaped strings.Builder
	for s != "" {
		r, size := utf8.DecodeRuneInString(s)
		if r == '\t' || strconv.IsGraphic(r) && (r != utf8.RuneError || size > 1) {
			escaped.WriteRune(r)
		} else {
			quoted := strconv.Quote(s[:size])
			escaped.WriteString(quoted[1 : len(quoted)-1])
		}
		s = s[size:]
	}
	return escaped.String()
}

// EscapeLines is Escape for text whose line breaks should stay.
func EscapeLines(s string) string {
	lines := strings.Split(strings.ReplaceAll(s, "\r\n", "\n"), "\n")
	for i, line := range lines {
		lines[i] = Escape(line)
	}
	return strings.Join(lines, "\n")
}

// Head cuts s to about limit bytes, between characters, and marks the cut.
func Head(s string, limit int) string {
	for at := range s {
		if at >= limit {
			return s[:at] + "..."
		}
	}
	return s
}

// Tail is Head for the end of s.
func Tail(s string, limit int) string {
	for at := range s {
		if len(s)-at <= limit {
			if at == 0 {
				break
			}
			return "..." + s[at:]
		}
	}
	return s
}

var unsafeInName = regexp.MustCompile(`[^\p{L}\p{N}._]+`)

// BenchmarkName makes a name safe for benchstat, which takes a space as its end,
// a slash as a new part, and a final "-1" as GOMAXPROCS.
func BenchmarkName(name string) string { return unsafeInName.ReplaceAllString(name, "_") }
