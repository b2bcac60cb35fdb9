package game

import (
	"fmt"
	"strconv"

	"github.com/yutdiff/yutdiff/internal/lang"
)

// String names the place: "start", "finish", "30" or "inner 30".
func (s Square) String() string {
	switch {
	case s == Start:
		return "start"
	case s == Finish:
		return "finish"
	case s == Beyond:
		return "past 40"
	case s == Nowhere:
		return "nowhere"
	case s.Place().Route() == 0:
		return strconv.Itoa(s.Number())
	default:
		return "inner " + strconv.Itoa(s.Number())
	}
}

// FullString is String with the route added where there are several ways in.
func (s Square) FullString() string {
	switch {
	case s.Copies().Len() <= 1:
		return s.String()
	case s.Route() == 0:
		return s.String() + " via the rim"
	default:
		return fmt.Sprintf("%v via %d", s, s.Route())
	}
}

// Name is String for people, in their language.
func (s Square) Name() lang.Phrase {
	switch {
	case s == Start:
		return lang.Say("start")
	case s == Finish:
		return lang.Say("finish")
	case s == Beyond:
		return lang.Say("past 40")
	case s.Place().Route() != 0:
		return lang.Say("inner %d", s.Number())
	}
	return lang.Verbatim(s.String())
}

// FullName is FullString for people.
func (s Square) FullName() lang.Phrase {
	switch {
	case s.Copies().Len() <= 1:
		return s.Name()
	case s.Route() == 0:
		return lang.Say("%v via the rim", s)
	}
	return lang.Say("%v via %d", s, int(s.Route()))
}

// At returns the place that String names. It is for names written in the
// source, and panics on any other.
func At(name string) Square {
	for s := range Places().All() {
		if s.String() == name {
			return s
		}
	}
	panic("game: no square is named " + strconv.Quote(name))
}
