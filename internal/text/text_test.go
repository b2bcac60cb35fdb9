package text_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/solvertest"
	"github.com/yutdiff/yutdiff/internal/text"
)

func TestEscape(t *testing.T) {
	assert.Equal(t, `윷 "a\b" \x1b[2J\xff\r\n\u202e`, text.Escape("윷 \"a\\b\" \x1b[2J\xff\r\n\u202e"))
	assert.Equal(t, "a\n\\a", text.EscapeLines("a\r\n\a"))
}

func TestHeadAndTailCutBetweenCharacters(t *testing.T) {
	assert.Equal(t, "윷놀...", text.Head("윷놀이", 4))
	assert.Equal(t, "...이", text.Tail("윷놀이", 4))
	assert.Equal(t, "abab", text.Head("ab", 2)+text.Tail("ab", 2))
}

func TestAShellReadsACommandBackAsItsWords(t *testing.T) {
	solvertest.NeedTools(t, "bash")
	words := []string{"내 풀이/윷놀이.py", "it's", "$(echo no)", "", "a\nb\x1b\\'", "*", "~"}
	line := text.Command(append([]string{"printf", "%s|"}, words...)...)
	out, err := exec.Command("bash", "-c", line).Output()
	require.NoError(t, err)
	assert.Equal(t, strings.Join(words, "|")+"|", string(out))
	assert.NotContains(t, line, "\x1b")
}

func TestAnExcerptFoldsRepeatsAndKeepsBothEnds(t *testing.T) {
	assert.Equal(t, "a\na\nb", text.Excerpt("a\na\nb", 100))
	assert.Equal(t, "error\nf\n[the last line, 1,024 times in all]\n", text.Excerpt("error\n"+strings.Repeat("f\n", 1024), 100))
	assert.Equal(t, "f\ng\n[the last 2 lines, 9 times in all]\nend", text.Excerpt(strings.Repeat("f\ng\n", 9)+"end", 100))
	assert.Equal(t, "first\n...\nlast\n", text.Excerpt("first\n"+strings.Repeat("x", 500)+"\nlast\n", 100))
}
