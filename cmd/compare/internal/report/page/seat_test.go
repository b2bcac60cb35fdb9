package page

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/internal/game"
)

// halfBadge is half the side of a piece's badge in the template.
const halfBadge = 13.5

// seatsOn lays out a play in which some pieces go to one square, as only a faulty play can.
func seatsOn(place game.Square, pieces ...int) (seats []point) {
	var play view.Play
	for _, piece := range pieces {
		play.Moves = append(play.Moves, game.Move{Piece: piece, Die: 1, From: game.Start, To: place})
	}
	for _, s := range layOut(play).Steps {
		seats = append(seats, s.Seat)
	}
	return seats
}

func numberedPlaces() (places []game.Square) {
	for place := range game.Places().All() {
		if place.Number() > 0 {
			places = append(places, place)
		}
	}
	return places
}

// isWithin reports whether a point lies in the box that reaches so far from a centre on every side.
func isWithin(p, centre point, reach float64) bool {
	return math.Abs(p.X-centre.X) < reach && math.Abs(p.Y-centre.Y) < reach
}

func TestNoBadgeCoversAnArrowANumberOrAnotherBadge(t *testing.T) {
	board := drawBoard()
	for _, place := range numberedPlaces() {
		seats := seatsOn(place, 1, 2, 3, 4, 5)
		for i, seat := range seats {
			for _, a := range board.Arrows {
				for share := 0.0; share <= 1; share += 0.05 {
					onArrow := point{a.From.X + (a.To.X-a.From.X)*share, a.From.Y + (a.To.Y-a.From.Y)*share}
					assert.False(t, isWithin(onArrow, seat, halfBadge+2), "piece %d on %v covers an arrow", i+1, place)
				}
			}
			for _, s := range board.Squares {
				assert.False(t, isWithin(s.At, seat, halfBadge+8), "piece %d on %v covers %v", i+1, place, s.Label)
			}
			for _, earlier := range seats[:i] {
				assert.False(t, isWithin(earlier, seat, 2*halfBadge), "piece %d on %v covers another", i+1, place)
			}
			assert.True(t, isWithin(seat, point{}, 258-halfBadge), "piece %d on %v is cut off", i+1, place)
		}
	}
}

func TestABadgeIsPlainlyNearestToItsOwnSquare(t *testing.T) {
	for _, place := range numberedPlaces() {
		for piece := 1; piece <= game.MaxPieces; piece++ {
			seat := seatsOn(place, piece)[0]
			for other := range game.Places().All() {
				if other != place {
					assert.Greater(t, seat.distanceTo(spot(other)), 1.25*seat.distanceTo(spot(place)), "piece %d on %v, and %v", piece, place, other)
				}
			}
		}
	}
}
