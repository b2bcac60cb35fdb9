package game

import (
	"encoding/binary"
	"iter"
	"slices"
)

// A Table holds the answer to every Input.
type Table []int16

// Bytes encodes the table as little-endian uint16s.
func (t Table) Bytes() []byte {
	encoded := make([]byte, 2*len(t))
	for in, answer := range t {
		binary.LittleEndian.PutUint16(encoded[2*in:], uint16(answer))
	}
	return encoded
}

// Differences yields the inputs on which two tables differ, simplest first.
func (t Table) Differences(other Table) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		other := other[:len(t)]
		for in, answer := range t {
			if answer != other[in] && !yield(Input(in)) {
				return
			}
		}
	}
}

// A Bin is how many inputs have one answer.
type Bin struct {
	Answer   int
	Inputs   int
	Simplest Input
}

// Histogram counts the inputs by answer, lowest answer first.
func (t Table) Histogram() []Bin {
	byAnswer := make([]Bin, 1<<15)
	for in, answer := range t {
		bin := &byAnswer[answer]
		if bin.Inputs == 0 {
			*bin = Bin{Answer: int(answer), Simplest: Input(in)}
		}
		bin.Inputs++
	}
	return slices.DeleteFunc(byAnswer, func(bin Bin) bool { return bin.Inputs == 0 })
}
