package text

import (
	"strconv"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

var english = message.NewPrinter(language.English)

// Number writes a count with commas between the thousands.
func Number(n int) string { return english.Sprint(n) }

// Seconds writes a time to three digits, in the unit that suits it.
func Seconds(s float64) string { return scaled(s*1e9, 1000, "ns", "µs", "ms", "s") }

// Bytes writes a size to three digits, in the unit that suits it.
func Bytes(n float64) string { return scaled(n, 1024, "B", "KB", "MB", "GB") }

func scaled(value, step float64, units ...string) string {
	for value >= 999.5 && len(units) > 1 {
		value, units = value/step, units[1:]
	}
	return ThreeDigits(value) + " " + units[0]
}

// ThreeDigits rounds to three significant digits, or to a whole number if that is longer.
func ThreeDigits(value float64) string {
	switch {
	case value >= 99.95:
		return Number(int(value + 0.5))
	case value >= 9.995:
		return strconv.FormatFloat(value, 'f', 1, 64)
	}
	return strconv.FormatFloat(value, 'f', 2, 64)
}
