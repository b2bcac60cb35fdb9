package page

import (
	"fmt"
	"math"
	"strconv"
	"sync"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// Lengths in the units of the SVG, whose origin is the centre of the ring.
const (
	ringRadius   = 220
	squareRadius = 17
)

type point struct{ X, Y float64 }

func (p point) String() string { return fmt.Sprintf("%.1f,%.1f", p.X, p.Y) }

func (p point) distanceTo(q point) float64 { return math.Hypot(q.X-p.X, q.Y-p.Y) }

// toward returns the point at a distance from p in the direction of q.
func (p point) toward(q point, distance float64) point {
	share := distance / p.distanceTo(q)
	return point{p.X + (q.X-p.X)*share, p.Y + (q.Y-p.Y)*share}
}

// spots says where each place is: the rim runs anticlockwise from 40 at the
// top, and each straight road divides its length evenly.
var spots = func() map[game.Square]point {
	at := map[game.Square]point{game.Start: {-88, -282}, game.Finish: {0, -282}, game.At("inner 25"): {}}
	for number := 2; number <= 40; number += 2 {
		sin, cos := math.Sincos(2 * math.Pi * float64(number) / 40)
		at[game.At(strconv.Itoa(number))] = point{-ringRadius * sin, -ringRadius * cos}
	}
	for rim, numbers := range map[string][]int{"10": {13, 16, 19}, "20": {22, 24}, "30": {28, 27, 26}, "40": {35, 30}} {
		for i, number := range numbers {
			at[game.At("inner "+strconv.Itoa(number))] = at[game.At(rim)].toward(point{}, ringRadius*float64(i+1)/float64(len(numbers)+1))
		}
	}
	return at
}()

func spot(s game.Square) point { return spots[s.Spot()] }

// A drawing is the empty board.
type drawing struct {
	Squares []square
	Arrows  []arrow
}

type square struct {
	At        point
	Label     lang.Phrase
	Blue, End bool
}

type arrow struct {
	From, To point
	Blue     bool
}

// emptyBoard is drawn once, since every play shows it and every move looks at its arrows.
var emptyBoard = sync.OnceValue(drawBoard)

func drawBoard() drawing {
	var d drawing
	link := func(from, to game.Square, blue bool) {
		a, b := spot(from), spot(to)
		d.Arrows = append(d.Arrows, arrow{a.toward(b, squareRadius+3), b.toward(a, squareRadius+5), blue})
	}
	rules := game.TrueRules()
	for place := range game.Places().All() {
		s := square{At: spot(place), Label: view.Label(place), Blue: rules.Shortcut[place] != game.Nowhere, End: place.Number() == 0}
		d.Squares = append(d.Squares, s)
		if place != game.Finish {
			link(place, rules.Next[place], false)
		}
		if s.Blue {
			link(place, rules.Shortcut[place], true)
		}
	}
	return d
}
