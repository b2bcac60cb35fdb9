package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// boardGrid says where each place is drawn.
var boardGrid = [][]string{
	{"", "", "", "start", "finish"},
	{"6", "", "4", "2", "40", "38", "36", "", "34"},
	{"8", "", "", "", "inner 35", "", "", "", "32"},
	{"", "", "", "", "inner 30"},
	{"10", "inner 13", "inner 16", "inner 19", "inner 25", "inner 26", "inner 27", "inner 28", "30"},
	{"", "", "", "", "inner 24"},
	{"12", "", "", "", "inner 22", "", "", "", "28"},
	{"14", "", "16", "18", "20", "22", "24", "", "26"},
}

// A cell of the grid holds a name, a line of move numbers and an arrow.
const (
	cellWidth  = 8
	cellHeight = 3
)

type point struct{ x, y int }

// board draws the whole play at once: under each square, the moves that end on it.
func (p *Printer) board(v view.Play) {
	at := map[game.Square]point{}
	for y, names := range boardGrid {
		for x, name := range names {
			if name != "" {
				at[game.At(name)] = point{x*cellWidth + cellWidth/2 + 2, y * cellHeight}
			}
		}
	}
	c := make(canvas, len(boardGrid)*cellHeight)
	rules := game.TrueRules()
	for place := range (game.Places() &^ game.Finish.Set()).All() {
		c.arrow(at[place], at[rules.Next[place].Place()], faint)
		if shortcut := rules.Shortcut[place]; shortcut != game.Nowhere {
			c.arrow(at[place], at[shortcut], blue)
		}
	}
	visits := landings(v.Moves)
	for place := range game.Places().All() {
		name, look := p.in(view.Label(place)), plain
		if rules.Shortcut[place] != game.Nowhere {
			name, look = "["+name+"]", blue
		} else if len(visits[place]) > 0 {
			look = bold
		}
		c.centre(at[place], name, look)
		c.label(at[place], visits[place], v)
	}
	for _, line := range c {
		fmt.Fprintln(p, p.render(line))
	}
	legend := p.in(lang.Say("#n: move n ends on the square above it."))
	if v.Foul != nil && v.Foul.Turn < len(v.Moves) {
		legend += " " + p.in(lang.Say("!n: the %v move.", v.Mark))
	}
	fmt.Fprintln(p, "  "+p.paint(faint, legend))
}

// landings lists, by place, the moves of a play that end there.
func landings(play game.Play) map[game.Square][]int {
	turns := map[game.Square][]int{}
	for turn, m := range play {
		if !m.Passes {
			turns[m.To.Spot()] = append(turns[m.To.Spot()], turn)
		}
	}
	return turns
}

type glyph struct {
	char  rune // 0 is a space, and covered is the right half of a wide letter
	style style
}

const covered = -1

type canvas [][lineWidth]glyph

func (c canvas) write(at point, words string, look style) {
	for _, char := range words {
		for range width(string(char)) {
			c[at.y][at.x], char = glyph{char, look}, covered
			at.x++
		}
	}
}

func (c canvas) centre(at point, words string, look style) {
	c.write(point{at.x - width(words)/2, at.y}, words, look)
}

func (c canvas) arrow(from, to point, look style) {
	switch {
	case from.x < to.x:
		c.write(point{from.x + 3, from.y}, strings.Repeat("-", to.x-from.x-7)+">", look)
	case from.x > to.x:
		c.write(point{to.x + 3, to.y}, "<"+strings.Repeat("-", from.x-to.x-7), look)
	default:
		for y := min(from.y, to.y) + 1; y < max(from.y, to.y); y++ {
			c[y][from.x] = glyph{'|', look}
		}
		head := glyph{'v', look}
		if to.y < from.y {
			head.char = '^'
		}
		// The line under a square may be taken by move numbers.
		c[max(from.y, to.y)-1][from.x] = head
	}
}

// label writes move numbers under a square, two to a line; four pieces make four at most.
func (c canvas) label(under point, turns []int, v view.Play) {
	for pair := range slices.Chunk(turns[:min(len(turns), 4)], 2) {
		under.y++
		look := amber
		words := list(pair, func(turn int) string {
			if v.Marked(turn) {
				look = markStyle(v)
				return "!" + strconv.Itoa(turn+1)
			}
			return "#" + strconv.Itoa(turn+1)
		})
		c.centre(under, strings.Join(words, " "), look)
	}
}

func (p *Printer) render(line [lineWidth]glyph) string {
	var rendered strings.Builder
	for rest := line[:]; len(rest) > 0; {
		var run []rune
		look := rest[0].style
		for ; len(rest) > 0 && rest[0].style == look; rest = rest[1:] {
			if rest[0].char != covered {
				run = append(run, max(rest[0].char, ' '))
			}
		}
		rendered.WriteString(p.paint(look, string(run)))
	}
	return strings.TrimRight(rendered.String(), " ")
}
