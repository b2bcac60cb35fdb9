package game

import (
	"fmt"
	"math"
)

// A Shard is one of Count consecutive, near-equal stretches of the inputs.
type Shard struct {
	Index int `json:"index"` // from 1
	Count int `json:"count"`
}

// Valid reports whether there is such a shard.
func (s Shard) Valid() bool { return 1 <= s.Index && s.Index <= s.Count && s.Count <= NumInputs }

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Index, s.Count) }

func (s Shard) boundary(index int) Input {
	return Input(int64(NumInputs) * int64(index) / int64(s.Count))
}

// First is the shard's simplest input.
func (s Shard) First() Input { return s.boundary(s.Index - 1) }

// Size is the number of inputs in the shard.
func (s Shard) Size() int { return int(s.boundary(s.Index) - s.First()) }

// Spread returns a permutation of 0 to n-1 whose every beginning is spread
// evenly. It steps by the golden section of n, made coprime to n.
func Spread(n int) func(i int) int {
	step := int64(float64(n) / math.Phi)
	for n > 1 && gcd(step, int64(n)) != 1 {
		step++
	}
	return func(i int) int { return int(int64(i) * step % int64(n)) }
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
