package report

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/text"
)

type tableJSON struct {
	Inputs    int         `json:"inputs"`
	Distinct  int         `json:"distinct"`
	Sum       int64       `json:"sum"`
	Lowest    tallyJSON   `json:"lowest"`
	Highest   tallyJSON   `json:"highest"`
	SHA256    string      `json:"sha256"`
	Histogram []tallyJSON `json:"histogram"`
}

type tallyJSON struct {
	Answer   int   `json:"answer"`
	Inputs   int   `json:"inputs"`
	Simplest []int `json:"simplest"`
}

// Table shows the statistics and the histogram of all answers. encoded is t.Bytes().
func (p *Printer) Table(t game.Table, encoded []byte) {
	tallies := list(t.Tallies(), func(t game.Tally) tallyJSON { return tallyJSON{t.Answer, t.Inputs, t.Simplest.Dice()} })
	doc := tableJSON{
		Inputs: len(t), Distinct: len(tallies), Lowest: tallies[0], Highest: tallies[len(tallies)-1],
		SHA256: fmt.Sprintf("%x", sha256.Sum256(encoded)), Histogram: tallies,
	}
	for _, tally := range tallies {
		doc.Sum += int64(tally.Answer * tally.Inputs)
	}
	if p.JSON {
		writeJSON(p, doc)
		return
	}
	extreme := func(t tallyJSON) string {
		return fmt.Sprintf("%d, by %s: %s", t.Answer, text.Count(t.Inputs, "input"), cases.Format(t.Simplest))
	}
	p.table("", "ll", []row{
		cells(plain, "inputs", text.Number(doc.Inputs)),
		cells(plain, "answers", fmt.Sprintf("%d distinct, sum %s, mean %.2f", doc.Distinct, text.Number(int(doc.Sum)), float64(doc.Sum)/float64(doc.Inputs))),
		cells(plain, "lowest", extreme(doc.Lowest)),
		cells(plain, "highest", extreme(doc.Highest)),
		cells(plain, "SHA-256", doc.SHA256),
	})
	fmt.Fprintln(p)
	p.histogram(tallies)
}

func (p *Printer) histogram(tallies []tallyJSON) {
	const binWidth, longestBar = 10, 50
	bins, tallest := map[int]int{}, 0
	for _, t := range tallies {
		bins[t.Answer/binWidth] += t.Inputs
		tallest = max(tallest, bins[t.Answer/binWidth])
	}
	rows := []row{cells(faint, "answer", "inputs")}
	for bin := tallies[0].Answer / binWidth; bin <= tallies[len(tallies)-1].Answer/binWidth; bin++ {
		bar := strings.Repeat("#", (bins[bin]*longestBar+tallest/2)/tallest)
		rows = append(rows, cells(plain, fmt.Sprintf("%d-%d", bin*binWidth, (bin+1)*binWidth-1), text.Number(bins[bin]), bar))
	}
	p.table("", "lrl", rows)
}
