package page_test

import (
	"io/fs"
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
		results = append(results, check.Result{Name: name, Verdict: verdict.AC, Finished: true})
	}
	dir := filepath.Join(t.TempDir(), "pages")
	for range 2 { // earlier pages may be replaced
		site, err := page.NewSite(dir, names)
		require.NoError(t, err)
		_, err = site.Write(page.Group{Results: results}, lang.English)
		require.NoError(t, err)
		html, err := os.ReadFile(site.Index())
		require.NoError(t, err)
		assert.NotContains(t, string(html), "<img src=x>")
	}

	files, err := fs.Glob(os.DirFS(dir), "[^.]*")
	require.NoError(t, err)
	distinct := map[string]bool{}
	for _, file := range files {
		assert.Regexp(t, `^(index|[\pL\pN]*_[\pL\pN_]+)\.html$`, file)
		distinct[strings.ToLower(file)] = true
	}
	assert.Len(t, distinct, len(names)+1)
}

// publish writes a site, and returns each of its files.
func publish(t *testing.T, dir string, results ...check.Result) map[string]string {
	t.Helper()
	var names []string
	for _, r := range results {
		names = append(names, r.Name)
	}
	site, err := page.NewSite(dir, names)
	require.NoError(t, err)
	_, err = site.Write(page.Group{Results: results}, lang.English)
	require.NoError(t, err)
	files := map[string]string{}
	for _, path := range site.Paths() {
		if html, err := os.ReadFile(path); err == nil {
			files[filepath.Base(path)] = string(html)
		}
	}
	return files
}

func accepted(name string) check.Result {
	return check.Result{Name: name, Verdict: verdict.AC, Finished: true}
}

func TestAPageKeepsItsNameWhenANamesakeAppears(t *testing.T) {
	for _, pair := range [][2]string{{"a/main.c", "a_main.c"}, {"A/main.c", "a/main.c"}} {
		first := t.TempDir()
		alone := publish(t, first, accepted(pair[0]))
		delete(alone, "index.html")
		for _, dir := range []string{first, t.TempDir()} {
			both := publish(t, dir, accepted(pair[1]), accepted(pair[0]))
			for file := range alone {
				assert.Contains(t, both[file], "<title>AC "+pair[0])
			}
		}
	}
}

func TestAPageHasOneNameHoweverItsProgramIsSpelled(t *testing.T) {
	top := t.TempDir()
	t.Chdir(top)
	require.NoError(t, os.Mkdir("s", 0o700))
	for _, file := range []string{"s/kim.py", "kim.py"} {
		require.NoError(t, os.WriteFile(file, nil, 0o600))
	}
	for _, spelling := range []string{"s/kim.py", "./s/../s/kim.py", filepath.Join(top, "s", "kim.py")} {
		assert.Contains(t, publish(t, t.TempDir(), accepted(spelling)), "s_kim_py.html", spelling)
	}

	out := t.TempDir()
	publish(t, out, accepted("kim.py"))
	t.Chdir("s")
	pages := publish(t, out, accepted("kim.py"), accepted("../kim.py"))
	assert.Len(t, pages, 3)
	assert.Contains(t, pages["kim_py.html"], "<title>AC ../kim.py")
}

func TestAFileThatIsNotItsOwnIsNeitherLostNorLeftStale(t *testing.T) {
	elsewhere := publish(t, t.TempDir(), accepted("new.c"))["new_c.html"]
	for name, tc := range map[string]struct{ file, added, want string }{
		"an edited page":               {"kept_c.html", "<p>Well done.</p>", "changed since it was written"},
		"an edited page without a row": {"gone_c.html", "<p>Well done.</p>", "changed since it was written"},
		"an edited index":              {"index.html", "<p>Well done.</p>", "changed since it was written"},
		"a page from another folder":   {"new_c.html", elsewhere, "in the way"},
	} {
		t.Run(name, func(t *testing.T) {
			dir, names := t.TempDir(), []string{"kept.c", "new.c"}
			mine := publish(t, dir, accepted("kept.c"), accepted("gone.c"))[tc.file] + tc.added
			planned, err := page.NewSite(dir, names)
			require.NoError(t, err)
			path := filepath.Join(dir, tc.file)
			require.NoError(t, os.WriteFile(path, []byte(mine), 0o600))

			_, err = page.NewSite(dir, names)
			require.ErrorContains(t, err, tc.want)
			require.ErrorContains(t, err, path)
			_, err = planned.Write(page.Group{Results: []check.Result{accepted("kept.c"), accepted("new.c")}}, lang.English)
			require.ErrorContains(t, err, path, "it was changed during the check")
			after, err := os.ReadFile(path)
			require.NoError(t, err)
			assert.Equal(t, mine, string(after))

			require.NoError(t, os.Rename(path, filepath.Join(dir, "mine.html")))
			publish(t, dir, accepted("kept.c"), accepted("new.c"))
			assert.FileExists(t, filepath.Join(dir, "mine.html"))
		})
	}
}

func TestARowWarnsOfWhatItsPageWarnsOf(t *testing.T) {
	r := accepted("a.c")
	r.Notes = []lang.Phrase{lang.Verbatim("The program reads input.txt.")}
	for file, html := range publish(t, t.TempDir(), r) {
		assert.Contains(t, html, "The program reads input.txt.", file)
	}
}

func TestEveryPageBelongsToTheRunThatTheIndexShows(t *testing.T) {
	dir := t.TempDir()
	before := publish(t, dir, accepted("a.c"), accepted("b.c"), accepted("Gone.c"))
	for file, contents := range map[string]string{"a copy.html": before["a_c.html"], "mine_c.html": publish(t, t.TempDir(), accepted("mine.c"))["mine_c.html"]} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, file), []byte(contents), 0o600))
	}

	after := publish(t, dir, check.Result{Name: "a.c"}, check.Result{Name: "b.c", Verdict: verdict.WA}) // as after Ctrl-C
	assert.Contains(t, after["a_c.html"], "<title>- a.c")
	assert.Contains(t, after["b_c.html"], "<title>WA b.c")
	assert.Contains(t, after["index.html"], "0 of 1 program passed")
	left, err := fs.Glob(os.DirFS(dir), "*.html")
	require.NoError(t, err)
	assert.Equal(t, []string{"a copy.html", "a_c.html", "b_c.html", "index.html", "mine_c.html"}, left)
}

func TestLineEndsAreNoEdit(t *testing.T) {
	dir := t.TempDir()
	publish(t, dir, accepted("a.c"), accepted("gone.c"))
	entries, err := os.ReadDir(dir)
	require.NoError(t, err)
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		contents, err := os.ReadFile(path)
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(path, []byte(strings.ReplaceAll(string(contents), "\n", "\r\n")), 0o600))
	}
	publish(t, dir, accepted("a.c"))
	assert.NoFileExists(t, filepath.Join(dir, "gone_c.html"))
}

func TestADamagedLedgerSaysHowToKeepTheFolder(t *testing.T) {
	dir := t.TempDir()
	pages := publish(t, dir, accepted("a.c"))
	ledger := filepath.Join(dir, ".yutdiff-pages.json")
	require.NoError(t, os.WriteFile(ledger, []byte("<<<<<<< HEAD"), 0o600))
	_, err := page.NewSite(dir, []string{"a.c"})
	require.ErrorContains(t, err, "delete that file and the other pages")

	require.NoError(t, os.Remove(ledger))
	_, err = page.NewSite(dir, []string{"a.c"})
	require.ErrorContains(t, err, "in the way")
	assert.NotContains(t, err.Error(), "release")
	for file := range pages {
		require.NoError(t, os.Remove(filepath.Join(dir, file)))
	}
	publish(t, dir, accepted("a.c"))
}

// This is the ledger's format as release 7c8af90 wrote it. Never regenerate it.
const storedLedger = `[
 {
  "file": "chosen.html",
  "program": "a.c",
  "sha256": "a5c83fa48f4c9e61d5a924e16aa50186b12b564519df69bb5abcde36404d85dd"
 },
 {
  "file": "index.html",
  "sha256": "a5c83fa48f4c9e61d5a924e16aa50186b12b564519df69bb5abcde36404d85dd"
 }
]
`

func TestAStoredLedgerStillOwnsAndNamesItsPages(t *testing.T) {
	const stub = `<meta name="generator" content="yutdiff">` + "\n"
	dir := t.TempDir()
	for file, contents := range map[string]string{".yutdiff-pages.json": storedLedger, "chosen.html": stub, "index.html": stub} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, file), []byte(contents), 0o600))
	}
	assert.Contains(t, publish(t, dir, accepted("a.c"))["chosen.html"], "<title>AC a.c")
}
