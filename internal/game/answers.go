package game

import (
	"encoding/binary"
	"iter"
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

// A Tally is how many inputs have one answer.
type Tally struct {
	Answer   int
	Inputs   int
	Simplest Input
}

// Tallies counts the inputs by answer, lowest answer first.
func (t Table) Tallies() []Tally {
	byAnswer := make([]Tally, 1<<15)
	for in, answer := range t {
		tally := &byAnswer[answer]
		if tally.Inputs == 0 {
			*tally = Tally{Answer: int(answer), Simplest: Input(in)}
		}
		tally.Inputs++
	}
	var tallies []Tally
	for _, tally := range byAnswer {
		if tally.Inputs > 0 {
			tallies = append(tallies, tally)
		}
	}
	return tallies
}
