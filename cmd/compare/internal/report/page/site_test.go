package page_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/check"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/page"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/lang"
)

func TestNamesThatCollideOrAreOddEachGetASafePage(t *testing.T) {
	names := []string{"a/main.c", "a_main.c", "A/main.c", "index", "con", "../../x.c", `<img src=x>"#?.py`, "민수.kt", "!!!", strings.Repeat("윷", 300) + ".c"}
	var results []check.Result
	for _, name := range names {
		results = append(results, check.Result{Name: name, Verdict: verdict.AC})
	}
	dir := filepath.Join(t.TempDir(), "pages")
	for range 2 { // earlier pages may be replaced
		site, err := page.NewSite(dir, names)
		require.NoError(t, err)
		index, err := site.Write(results, true, lang.English)
		require.NoError(t, err)
		html, err := os.ReadFile(index)
		require.NoError(t, err)
		assert.NotContains(t, string(html), "<img src=x>")
	}

	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	distinct := map[string]bool{}
	for _, file := range files {
		assert.Regexp(t, `^(index|[\pL\pN]*_[\pL\pN_]+)\.html$`, file.Name())
		distinct[strings.ToLower(file.Name())] = true
	}
	assert.Len(t, distinct, len(names)+1)
}
