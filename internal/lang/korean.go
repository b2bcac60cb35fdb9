package lang

import "maps"

// korean returns the translation of every message, by its English. It uses the
// problem's own words: 말, 칸, 시작, 도착 and 파란 칸. See particle for how to write
// a particle after an argument.
func korean() map[string]string {
	all := koreanFaults()
	maps.Copy(all, koreanReports())
	return all
}
