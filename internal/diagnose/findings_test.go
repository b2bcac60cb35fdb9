package diagnose_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/internal/diagnose"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// sentencesOf words a diagnosis whose explanations are given as ids, with spaces between them.
func sentencesOf(t *testing.T, l lang.Language, explanations ...string) []string {
	t.Helper()
	d := new(diagnose.Diagnosis)
	for _, ids := range explanations {
		d.Explanations = append(d.Explanations, solvertest.Faults(t, strings.Fields(ids)...))
	}
	return lang.All(d.Sentences(), l)
}

func TestRivalsTakeOneSentence(t *testing.T) {
	pair := "one-piece no-shortcuts"
	for want, explanations := range map[string][]string{
		"two-pieces.": {"one-piece", "two-pieces"},
		"two-pieces or three-pieces or five-pieces or 2 more.": {"one-piece", "two-pieces", "three-pieces", "five-pieces", "no-shortcuts", "no-collisions"},
		"one-piece + no-shortcuts or 16 more.":                 slices.Repeat([]string{pair}, 18),
	} {
		alone, all := sentencesOf(t, lang.English, explanations[0]), sentencesOf(t, lang.English, explanations...)
		assert.Equal(t, append(alone, "Its outputs cannot tell that from "+want), all)
	}
}

func TestNoAdviceIsGivenTwice(t *testing.T) {
	for _, tc := range []struct {
		language     lang.Language
		ids          string
		advice, fact string
	}{
		{lang.English, "no-shortcut-10 no-shortcut-20", "takes the shortcut", "blue 20 had no shortcut."},
		{lang.English, "score-38-as-36 score-inner-27-as-17", "look at the table of scores", "A move to inner 27 scores 27.\n"},
		{lang.Korean, "score-38-as-36 score-inner-27-as-17", "점수 표를 확인하세요", "27점입니다.\n"},
		{lang.English, "score-38-as-36 no-shortcut-10", "look at the first step", "look at the table of scores"},
	} {
		report := strings.Join(sentencesOf(t, tc.language, tc.ids), "\n")
		assert.Equal(t, 1, strings.Count(report, tc.advice), report)
		assert.Contains(t, report, tc.fact)
	}
}
