package view

import (
	"strconv"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/check"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/internal/lang"
)

// mostFindings is how many of the sanitizers' findings are shown.
const mostFindings = 4

// sanitizerFindings words the finding that leads the report, if one does, and the others.
func sanitizerFindings(r check.Result) (leading, lesser []lang.Phrase) {
	for i, f := range r.Sanitizer[:min(len(r.Sanitizer), mostFindings)] {
		switch headline := r.Counterexample.Words; {
		case f.IsIn(headline):
			hasPlace := strings.HasSuffix(headline, ":"+strconv.Itoa(f.Line)+")")
			if f.File != "" && !hasPlace {
				leading = append(leading, lang.Say("The sanitizers place that at %s:%s.", f.File, strconv.Itoa(f.Line)))
			}
		case i == 0 && (r.Diagnosis == nil || f.Gravity > program.Undefined):
			leading = append(leading, lang.Say("The sanitizers found %v.", sanitizerError(f)))
		default:
			lesser = append(lesser, lang.Say("The sanitizers also found %v.", sanitizerError(f)))
		}
	}
	if len(lesser) > 0 {
		lesser = append(lesser, lang.Say("Such a further finding need not be the cause."))
	}
	return leading, lesser
}

func sanitizerError(f program.Finding) lang.Phrase {
	f.Message = strings.TrimSuffix(f.Message, ".") // the sentence has its own
	if f.File == "" {
		return lang.Say("an error: %s", lang.Quote(f.Message))
	}
	return lang.Say("an error at %s:%s: %s", f.File, strconv.Itoa(f.Line), lang.Quote(f.Message))
}
