package text

import (
	"regexp"
	"runtime"
	"strings"
)

// Program is what to type to run compare. In PowerShell, compare alone is a built-in alias.
func Program() string {
	if runtime.GOOS == "windows" {
		return "compare.exe"
	}
	return "compare"
}

// Command joins words into a line that this system's shell reads back as those words.
func Command(words ...string) string {
	quote := quotePOSIX
	if runtime.GOOS == "windows" {
		quote = quoteWindows
	}
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word)
	}
	return strings.Join(quoted, " ")
}

// WithVariables returns a line that runs a command with some environment
// variables set. Each is given as NAME=VALUE.
func WithVariables(variables []string, command string) string {
	if len(variables) == 0 {
		return command
	}
	if runtime.GOOS == "windows" { // this form works in PowerShell too
		return `cmd /c "set ` + strings.Join(variables, "&& set ") + "&& " + command + `"`
	}
	var line strings.Builder
	for _, variable := range variables {
		name, value, _ := strings.Cut(variable, "=")
		line.WriteString(name + "=" + inQuotes(value) + " ")
	}
	return line.String() + command
}

var (
	plainWord        = regexp.MustCompile(`^[\p{L}\p{N}_./:,@%+=-]+$`)
	plainWindowsWord = regexp.MustCompile(`^[\p{L}\p{N}_./:\\+-]+$`)
	// Backslashes are special only before a quote, the closing one included.
	beforeQuote = regexp.MustCompile(`(\\*)("|%|$)`)
)

func quotePOSIX(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return inQuotes(word)
}

func inQuotes(word string) string {
	if Escape(word) == word {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return "$'" + Escape(strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(word)) + "'"
}

// quoteWindows quotes for cmd.exe, which expands a percent sign even inside quotes.
func quoteWindows(word string) string {
	if plainWindowsWord.MatchString(word) {
		return word
	}
	escaped := beforeQuote.ReplaceAllString(Escape(word), "$1$1$2")
	return `"` + strings.NewReplacer(`"`, `""`, "%", `"^%"`).Replace(escaped) + `"`
}
