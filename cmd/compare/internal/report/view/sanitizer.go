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

// isLikelyAccident reports whether a diagnosis needs several faults, and follows an access out of
// bounds. One such access can imitate many faults, so their advice would be about rules that are right.
func isLikelyAccident(r check.Result) bool {
	return r.Diagnosis != nil && len(r.Diagnosis.Explanations[0]) > 1 && r.Sanitizer.Has(program.OutsideObject)
}

// withDoubt returns what may be said of a diagnosis, given what the sanitizers found.
func withDoubt(r check.Result, diagnosis ...lang.Phrase) []lang.Phrase {
	if isLikelyAccident(r) {
		return []lang.Phrase{lang.Say("Its answers fit several faults at once, which may be that error's doing, so mend the error and check again.")}
	}
	if r.Sanitizer.Has(program.OutsideObject) {
		return append([]lang.Phrase{lang.Say("The diagnosis that follows may be the doing of that error.")}, diagnosis...)
	}
	return diagnosis
}

func sanitizerError(f program.Finding) lang.Phrase {
	f.Message = strings.TrimSuffix(f.Message, ".") // the sentence has its own
	if f.File == "" {
		return lang.Say("an error: %s", lang.Quote(f.Message))
	}
	return lang.Say("an error at %s:%s: %s", f.File, strconv.Itoa(f.Line), lang.Quote(f.Message))
}
