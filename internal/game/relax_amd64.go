//go:build !purego

package game

import "golang.org/x/sys/cpu"

var relax = relaxPortable

func init() {
	if cpu.X86.HasAVX2 {
		relax = relaxAVX2
	}
}

// relaxAVX2 is relaxPortable with a whole row held in eight registers.
//
//go:noescape
func relaxAVX2(rows, later []row, counts []uint8, edges []edge, floor int16)
