// Package cpuname names the processor exactly as the testing package does in the
// "cpu:" line of a benchmark. benchstat splits its table if two such lines
// differ, even in spaces at the end, which libraries for CPUID trim.
package cpuname

import (
	"cmp"
	"strings"
)

// Name returns "" if the name is not known.
func Name() string { return cmp.Or(fromBrand(brand()), fromSystem()) }

// fromBrand cuts the brand string of an x86 processor as Go does. Spaces at the end stay.
func fromBrand(brand string) string {
	name, _, _ := strings.Cut(strings.TrimLeft(brand, " "), "\x00")
	return name
}
