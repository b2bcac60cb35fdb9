package report

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

type tableJSON struct {
	Inputs    int       `json:"inputs"`
	Distinct  int       `json:"distinct"`
	Sum       int64     `json:"sum"`
	Lowest    binJSON   `json:"lowest"`
	Highest   binJSON   `json:"highest"`
	SHA256    string    `json:"sha256"`
	Histogram []binJSON `json:"histogram"`
}

type binJSON struct {
	Answer   int   `json:"answer"`
	Inputs   int   `json:"inputs"`
	Simplest []int `json:"simplest"`
}

// Table shows the statistics and the histogram of all answers. encoded is t.Bytes().
func (p *Printer) Table(t game.Table, encoded []byte) {
	bins := list(t.Histogram(), func(t game.Bin) binJSON { return binJSON{t.Answer, t.Inputs, t.Simplest.Dice()} })
	doc := tableJSON{
		Inputs: len(t), Distinct: len(bins), Lowest: bins[0], Highest: bins[len(bins)-1],
		SHA256: fmt.Sprintf("%x", sha256.Sum256(encoded)), Histogram: bins,
	}
	for _, bin := range bins {
		doc.Sum += int64(bin.Answer * bin.Inputs)
	}
	if p.JSON {
		writeJSON(p, doc)
		return
	}
	extreme := func(t binJSON) string {
		return fmt.Sprintf("%d, by %s: %s", t.Answer, lang.Count("%d inputs", t.Inputs), cases.Format(t.Simplest))
	}
	p.table("", "ll", []row{
		cells(plain, "inputs", text.Number(doc.Inputs)),
		cells(plain, "answers", fmt.Sprintf("%d distinct, sum %s, mean %.2f", doc.Distinct, text.Number(int(doc.Sum)), float64(doc.Sum)/float64(doc.Inputs))),
		cells(plain, "lowest", extreme(doc.Lowest)),
		cells(plain, "highest", extreme(doc.Highest)),
		cells(plain, "SHA-256", doc.SHA256),
	})
	fmt.Fprintln(p)
	p.histogram(bins)
}

func (p *Printer) histogram(bins []binJSON) {
	const binWidth, longestBar = 10, 50
	counts, tallest := map[int]int{}, 0
	for _, t := range bins {
		counts[t.Answer/binWidth] += t.Inputs
		tallest = max(tallest, counts[t.Answer/binWidth])
	}
	rows := []row{cells(faint, "answer", "inputs")}
	for bin := bins[0].Answer / binWidth; bin <= bins[len(bins)-1].Answer/binWidth; bin++ {
		bar := strings.Repeat("#", (counts[bin]*longestBar+tallest/2)/tallest)
		rows = append(rows, cells(plain, fmt.Sprintf("%d-%d", bin*binWidth, (bin+1)*binWidth-1), text.Number(counts[bin]), bar))
	}
	p.table("", "lrl", rows)
}
