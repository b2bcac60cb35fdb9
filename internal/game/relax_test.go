package game

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/game/gen"
)

// relax is assembly where the processor allows, so both it and its portable
// twin are held to a lane-by-lane definition.
func TestRelaxAndItsPortableTwin(t *testing.T) {
	r := gen.Seeded(1)
	later := make([]row, 20)
	for i := range later {
		for lane := range later[i] {
			later[i][lane] = int16(r.IntN(400) + impossible*r.IntN(2))
		}
	}
	for positions := range 30 {
		floor := int16(impossible * (positions % 2))
		var counts []uint8
		var edges []edge
		want := make([]row, positions+1) // the spare row must stay untouched
		for i := range positions {
			own := make([]edge, r.IntN(len(optionList{})+1))
			for e := range own {
				own[e] = edge{r.Int32N(20), int16(r.IntN(43))}
			}
			counts, edges = append(counts, uint8(len(own))), append(edges, own...)
			for lane := range want[i] {
				want[i][lane] = floor
				for _, e := range own {
					want[i][lane] = max(want[i][lane], later[e.next][lane]+e.points)
				}
			}
		}
		fast, portable := make([]row, positions+1), make([]row, positions+1)
		relax(fast, later, counts, edges, floor)
		relaxPortable(portable, later, counts, edges, floor)
		require.Equal(t, want, portable)
		require.Equal(t, portable, fast)
	}
}
