package report

import (
	"encoding/json"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
)

// The JSON types stand apart from the ones that they show, because their
// fields are a promise to other programs.
type document interface {
	gameJSON | checkJSON | sweepJSON | tableJSON | faultJSON | gradeJSON | benchJSON | caseJSON
}

func writeJSON[T document](p *Printer, value T) {
	encoder := json.NewEncoder(p)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // these types always encode, and Flush reports a failed write
}

type moveJSON struct {
	Die    int    `json:"die"`
	Piece  int    `json:"piece"`
	From   string `json:"from"`
	To     string `json:"to"`
	Points int    `json:"points"`
	Passes bool   `json:"passes,omitempty"`
}

func playJSON(play game.Play) []moveJSON {
	return list(play, func(m game.Move) moveJSON {
		return moveJSON{m.Die, m.Piece, m.From.String(), m.To.String(), m.Points, m.Passes}
	})
}

type caseJSON struct {
	Dice []int `json:"dice"`
	Want int   `json:"want"`
}

func caseOf(c cases.Case) caseJSON { return caseJSON{c.Dice, c.Want} }

// list converts each item. Its result is never nil, so it encodes as [] and not null.
func list[In, Out any](items []In, convert func(In) Out) []Out {
	converted := make([]Out, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
