package page

import (
	"math"
	"slices"

	"github.com/yutdiff/yutdiff/internal/game"
)

// How far the centre of a piece's badge stays from the things around it, in the units of the SVG.
const (
	fromSquare = 31
	fromArrow  = 21
	fromBadge  = 29  // along either axis
	mostReach  = 244 // from the origin, along either axis, so that the badge is whole
)

// seat is where a piece's badge sits: beside its square, so that the number stays in view.
// Of the seats that are free, it takes the one that most plainly belongs to that square.
func seat(s game.Square, piece int, taken []point) point {
	home := spot(s)
	inRow := 24 + 30*float64(piece)
	switch s.Spot() {
	case game.Start:
		return point{home.X - inRow, home.Y}
	case game.Finish:
		return point{home.X + inRow, home.Y}
	}
	arrows := emptyBoard().Arrows
	best, bestLead := home, 0.0
	for _, p := range seatsAround(home) {
		toOther := distanceToOtherSquares(p, home)
		lead := toOther / p.distanceTo(home)
		if lead > bestLead && toOther >= fromSquare && isFree(p, arrows, taken) {
			best, bestLead = p, lead
		}
	}
	return best
}

// seatsAround returns points on a few rings. The outer ones are for a faulty play that puts several pieces on one square.
func seatsAround(home point) (seats []point) {
	const directions = 24
	for _, radius := range []float64{fromSquare, 42, 53, 64, 75} {
		for i := range directions {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / directions)
			seats = append(seats, point{home.X + radius*sin, home.Y - radius*cos})
		}
	}
	return seats
}

func distanceToOtherSquares(p, home point) float64 {
	nearest := math.Inf(1)
	for _, other := range spots {
		if other != home {
			nearest = min(nearest, p.distanceTo(other))
		}
	}
	return nearest
}

func isFree(p point, arrows []arrow, taken []point) bool {
	isInView := max(math.Abs(p.X), math.Abs(p.Y)) <= mostReach
	coversArrow := func(a arrow) bool { return a.distanceTo(p) < fromArrow }
	coversBadge := func(q point) bool { return max(math.Abs(p.X-q.X), math.Abs(p.Y-q.Y)) < fromBadge }
	return isInView && !slices.ContainsFunc(arrows, coversArrow) && !slices.ContainsFunc(taken, coversBadge)
}

// distanceTo measures from the nearest point of the arrow.
func (a arrow) distanceTo(p point) float64 {
	length := a.From.distanceTo(a.To)
	along := ((p.X-a.From.X)*(a.To.X-a.From.X) + (p.Y-a.From.Y)*(a.To.Y-a.From.Y)) / length
	nearest := a.From.toward(a.To, min(max(along, 0), length))
	return nearest.distanceTo(p)
}
