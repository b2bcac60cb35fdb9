package build

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/text"
)

// warningLine matches a warning of GCC or Clang, and captures its place, its words and its option.
var warningLine = regexp.MustCompile(`(?m)^(.+?:\d+):\d+: warning: (.*) \[-W([\w-]+)(?:=\d*)?\]`)

// undefinedOptions are the warnings that mean undefined behaviour, and not just poor style.
var undefinedOptions = strings.Fields(`return-type uninitialized maybe-uninitialized sometimes-uninitialized array-bounds
	aggressive-loop-optimizations stringop-overflow format format-insufficient-args sequence-point unsequenced return-local-addr
	return-stack-address dangling-pointer use-after-free div-by-zero division-by-zero shift-count-negative shift-count-overflow
	infinite-recursion`)

// undefinedBehaviour picks the first few such warnings from a compiler's output.
func undefinedBehaviour(output string) (warnings []string) {
	const mostShown = 3
	for _, match := range warningLine.FindAllStringSubmatch(output, -1) {
		place, words, option := match[1], match[2], match[3]
		// GCC has the same option for a function that is declared without a type, which is only old style.
		isOldStyle := strings.HasPrefix(words, "ISO C++ forbids declaration") || strings.HasPrefix(words, "return type defaults")
		warning := place + ": " + text.Head(words, 200)
		if slices.Contains(undefinedOptions, option) && !isOldStyle && !slices.Contains(warnings, warning) {
			warnings = append(warnings, warning)
		}
	}
	return warnings[:min(len(warnings), mostShown)]
}
