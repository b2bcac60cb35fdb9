package page_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/launcher"
	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/check"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/crosscheck"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/page"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/report/view"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/impls"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

var picture = flag.Bool("picture", false, "rewrite docs/check.png")

func startBrowser(t *testing.T) *rod.Browser {
	t.Helper()
	solvertest.NeedTools(t, "chromium")
	chromium, err := exec.LookPath("chromium")
	require.NoError(t, err)
	l := launcher.New().Bin(chromium).Leakless(false).NoSandbox(os.Geteuid() == 0).
		Set("disable-gpu").Set("disable-quic").Set("disable-component-update").Set("hide-scrollbars")
	browser := rod.New().ControlURL(l.MustLaunch()).NoDefaultDevice().MustConnect()
	t.Cleanup(func() {
		browser.MustClose()
		l.Cleanup()
	})
	return browser.Timeout(2 * time.Minute)
}

// A tab is a rendered page in the browser.
type tab struct{ *rod.Page }

func (p tab) text(selector string) string { return p.MustElement(selector).MustText() }

func (p tab) number(expression string) float64 { return p.MustEval("() => " + expression).Num() }

// nearest names the square that a piece is drawn closest to.
func (p tab) nearest(piece string) string {
	return p.MustEval(`piece => {
		const at = e => {
			const box = e.getBoundingClientRect();
			return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
		};
		const own = at(document.querySelector(piece));
		const distance = e => Math.hypot(at(e).x - own.x, at(e).y - own.y);
		return [...document.querySelectorAll(".square")].sort((a, b) => distance(a) - distance(b))[0].textContent;
	}`, piece).Str()
}

func (p tab) prefer(scheme string) {
	err := proto.EmulationSetEmulatedMedia{Features: []*proto.EmulationMediaFeature{
		{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"},
	}}.Call(p)
	if err != nil {
		panic(err)
	}
}

func pages(t *testing.T) map[string][]byte {
	t.Helper()
	must := func(html []byte, err error) []byte {
		require.NoError(t, err)
		return html
	}
	dice := []int{1, 2, 3, 4, 1, 2, 3, 4, 1, 2}
	games := crosscheck.CrossCheck{Solvers: []engine.Solver{engine.Solver(impls.All()[2]), engine.Solver(impls.All()[3])}, Jobs: 1, Quiet: true}
	require.NoError(t, games.Run(t.Context(), []cases.Case{{Dice: dice}}))

	diagnose := func(fault string) check.Result {
		wrong := solvertest.Planted(t, fault)
		wrong.Name = "윷놀이.py"
		r, err := check.Run(t.Context(), check.Builtin(engine.Solver(wrong)), fresh.Origin{}, check.Options{Jobs: 2})
		require.NoError(t, err)
		return r
	}
	diagnosed, low := diagnose("finished-piece-passes"), diagnose("no-shortcut-10")
	one := func(r check.Result) page.Group { return page.Group{Results: []check.Result{r}} }
	folder := page.Group{
		Results: []check.Result{{Name: "스터디/민수/a.cpp", Verdict: verdict.AC, Cost: &program.Cost{Time: time.Millisecond, Peak: 1 << 20}}, diagnosed, low, {Name: "stopped.py"}},
		Skipped: []build.Skipped{{Name: "a.test.js", Reason: lang.Say("It is a test.")}}, Ranked: true,
	}
	misstated := crosscheck.Game{Case: cases.Case{Dice: dice, Where: cases.Location{Name: "cases.txt", Line: 2}}, Agreement: crosscheck.Misstated}

	const hostile = `</title></pre><img src=x onerror="document.title='run'"><script>document.title='run'</script>` + "\x1b"
	row := func(name string, s float64) measure.Row {
		return measure.Row{Name: name, Verdict: verdict.AC, Time: &measure.Statistic{Median: s, Low: 0.8 * s, High: 1.3 * s}}
	}
	words := lang.Verbatim(hostile)
	return map[string][]byte{
		"game":     must(page.Game(games.Featured, games.Counts, lang.English)),
		"check":    must(page.Checks(one(diagnosed), lang.English)),
		"low":      must(page.Checks(one(low), lang.English)),
		"disagree": must(page.Game(misstated, crosscheck.Counts{Games: 3, Disagreements: 2}, lang.English)),
		"korean":   must(page.Checks(one(diagnosed), lang.Korean)),
		"folder":   must(page.Checks(folder, lang.Korean)),
		"bench":    must(page.Bench(view.Bench{Rows: []measure.Row{row("a", 2e-3), row(hostile, 2e-5), row("c", 2e-6), {Name: "d", Verdict: verdict.TLE}}, OfGames: true}, []string{hostile})),
		"hostile": must(page.Checks(page.Group{Skipped: []build.Skipped{{Name: hostile, Reason: words}}, Results: []check.Result{{
			Name: hostile, Verdict: verdict.WA, Build: &verdict.Failure{Reason: words, Stderr: hostile}, Notes: []lang.Phrase{words}, Replay: hostile,
			Counterexample: &check.Counterexample{Dice: dice, Got: hostile, Stderr: hostile, Reason: words},
		}}}, lang.English)),
	}
}

func TestPagesInABrowser(t *testing.T) {
	browser, rendered, dir := startBrowser(t), pages(t), t.TempDir()
	open := func(t *testing.T, name string, width int, scripts bool) tab {
		t.Helper()
		path := filepath.Join(dir, name+".html")
		require.NoError(t, os.WriteFile(path, rendered[name], 0o600))
		p := tab{browser.MustPage().MustSetViewport(width, 800, 1, false)}
		t.Cleanup(p.MustClose)
		p.prefer("light")
		require.NoError(t, proto.EmulationSetScriptExecutionDisabled{Value: !scripts}.Call(p))
		loaded := p.WaitNavigation(proto.PageLifecycleEventNameLoad)
		p.MustNavigate("file://" + path)
		loaded()
		return p
	}

	t.Run("buttons and keys step through a game", func(t *testing.T) {
		p := open(t, "game", 1000, true)
		assert.Len(t, p.MustElements(".square"), 33)
		assert.Len(t, p.MustElements(".arrow"), 35)
		assert.Equal(t, "Before the first move: 0 points", p.text("figcaption"))
		p.MustElement("[data-go=next]").MustClick()
		p.Keyboard.MustType(input.ArrowRight, input.ArrowRight, input.ArrowRight)
		assert.Equal(t, "After move 4: 41 points", p.text("figcaption"))
		assert.Equal(t, "25", p.nearest(".piece.piece-2"))
		p.Keyboard.MustType(input.ArrowLeft)
		assert.Equal(t, "10", p.nearest(".piece.piece-2"))
		p.MustElement("[data-go=last]").MustClick()
		p.Keyboard.MustType(input.ArrowRight)
		assert.Equal(t, "After move 10: 190 points", p.text("figcaption"))
	})

	t.Run("the moves show without JavaScript", func(t *testing.T) {
		p := open(t, "game", 1000, false)
		assert.Len(t, p.MustElements(".play tbody tr"), 10)
		assert.False(t, p.MustElement(".buttons").MustVisible())
		assert.Equal(t, "After the last move: 190 points", p.text("figcaption"))
		assert.Equal(t, "40", p.nearest(".piece.piece-2"))
	})

	t.Run("a check opens on the offending move, marked by more than colour", func(t *testing.T) {
		p := open(t, "check", 1000, true)
		assert.Contains(t, p.text(".findings"), "finished-piece-passes")
		assert.Contains(t, p.text("tr.marked.current"), "✗")
		assert.Contains(t, p.text(".remark"), "has already finished")
		assert.True(t, p.MustElement(".offence").MustVisible())
		assert.Zero(t, p.number(`[...document.querySelectorAll(".play")].map(e => e.offsetTop).reduce((a, b) => a - b)`), "the plays are not side by side")
		if *picture {
			p.MustScreenshotFullPage(filepath.Join(solvertest.Root(), "docs", "check.png"))
		}
	})

	t.Run("the chart is sorted and logarithmic", func(t *testing.T) {
		p := open(t, "bench", 1000, true)
		x := func(i int) float64 { return p.MustElements(".chart circle")[i].MustShape().Box().X }
		assert.InEpsilon(t, 2, (x(2)-x(1))/(x(1)-x(0)), 0.01)
		assert.Equal(t, "Fastest: c.", p.text(".headline"))
		assert.Equal(t, "TLE: timed out, not compared", p.text(".failed"))
	})

	t.Run("a phone shows both boards with the buttons", func(t *testing.T) {
		p := open(t, "korean", 360, true)
		p.MustEval(`() => document.querySelector(".controls").scrollIntoView()`)
		assert.GreaterOrEqual(t, p.number(`document.querySelector(".buttons").getBoundingClientRect().top`), 0.0)
		assert.LessOrEqual(t, p.number(`document.querySelectorAll("figure")[1].getBoundingClientRect().bottom`), 800.0)
		p.MustElement("[data-go=last]").MustClick()
		assert.Regexp(t, `^10번째 이동 후: \d+점$`, p.text("figcaption"))
	})

	t.Run("a folder opens with a table that links to each report", func(t *testing.T) {
		p := open(t, "folder", 1000, true)
		p.MustElements("main > section:first-child a")[1].MustClick()
		assert.Contains(t, p.text(":target"), "finished-piece-passes")
	})

	t.Run("the ranking leaves no one out", func(t *testing.T) {
		p := open(t, "folder", 1000, true)
		assert.Equal(t, "프로그램 3개 중 1개 통과", p.text("h1"))
		assert.Regexp(t, `(?s)a.test.js.*테스트 파일입니다`, p.text(".programs"))
		assert.Len(t, p.MustElements(".programs .neutral"), 2)
		assert.Len(t, p.MustElements(".programs .bad"), 2)
		assert.Regexp(t, `^\d{4}-\d\d-\d\d `, p.text("time"))
	})

	t.Run("an arrow key steps only the board in view", func(t *testing.T) {
		p := open(t, "folder", 1000, true)
		caption := func(report string) string { return p.text(report + " figcaption") }
		other, inView := caption("#report-2"), caption("#report-3")
		p.MustElement("#report-3 .plays").MustScrollIntoView()
		p.Keyboard.MustType(input.ArrowLeft)
		assert.Equal(t, other, caption("#report-2"))
		assert.NotEqual(t, inView, caption("#report-3"))
	})

	t.Run("the cross marks only what is illegal", func(t *testing.T) {
		p := open(t, "low", 1000, true)
		legal, faulty := p.MustElements(".play")[0].MustText(), p.MustElements(".play")[1].MustText()
		assert.NotContains(t, p.text("h1")+legal, "✗")
		assert.Contains(t, legal, "◆")
		assert.Contains(t, faulty, "✗")
		assert.Equal(t, "◆ a legal move that the fault loses", p.text(".legend"))
	})

	for _, width := range []int{390, 1280} {
		t.Run(fmt.Sprint("the cause is on the first screen at ", width), func(t *testing.T) {
			p := open(t, "low", width, true)
			assert.Less(t, p.number(`document.querySelector(".remarks").getBoundingClientRect().bottom`), 650.0)
			const smallestText = `Math.min(...[...document.querySelectorAll(".board text")].map(e => parseFloat(getComputedStyle(e).fontSize) * e.getScreenCTM().a))`
			assert.GreaterOrEqual(t, p.number(smallestText), 11.0)
		})
	}

	t.Run("a cross-check opens with its verdict", func(t *testing.T) {
		p := open(t, "disagree", 1000, true)
		assert.Equal(t, "DISAGREE 3 games, 2 disagreements.", p.text("h1:has(.bad)"))
		assert.Contains(t, p.text(".headline"), "the first disagreement, from cases.txt")
	})

	for name := range rendered {
		t.Run(name+" fits a phone, has a dark mode, and runs nothing of the user's", func(t *testing.T) {
			p := open(t, name, 360, true)
			assert.LessOrEqual(t, p.number(`document.documentElement.scrollWidth`), 360.0)
			assert.Zero(t, p.number(`[...document.querySelectorAll(".moves, pre")].filter(e => e.scrollWidth > e.clientWidth).length`), "a table or a command is cut off")
			assert.Empty(t, p.MustElements(`img, [src], [href]:not([href^="#"])`))
			assert.Len(t, p.MustElements("script"), 1)
			assert.Contains(t, p.MustInfo().Title, "yutdiff")

			const redOfBackground = `Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0])`
			assert.Greater(t, p.number(redOfBackground), 200.0)
			p.prefer("dark")
			assert.Less(t, p.number(redOfBackground), 50.0)
		})
	}
	assert.Contains(t, open(t, "hostile", 1000, true).text("#report-1 h1"), `<script>document.title='run'</script>\x1b`)
}
