//go:build long

package check_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/check"
	"github.com/yutdiff/yutdiff/internal/program"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// A slip makes a wrong program of a right one in testdata/programs. These were
// written after the diagnoser, as slips of the source and not as faults of the catalogue.
type slip struct{ file, title, right, wrong string }

var slips = []slip{
	{"steps.cpp", "two scores in each other's place", "28, 27, 26, 25", "26, 27, 28, 25"},
	{"steps.cpp", "the centre leads past 40", "nxt[32] = 20", "nxt[32] = END"},
	{"steps.cpp", "the turn is not counted", "to = turnTo[to]; left--;", "to = turnTo[to];"},
	{"steps.cpp", "the undo forgets a flag", "used[to] = false; used[from] = true;", "used[to] = false;"},
	{"steps.cpp", "the loop leaves 40 unscored", "i < 21; i++) { nxt[i] = i + 1; score[i] = 2 * i; }", "i < 20; i++) { nxt[i] = i + 1; score[i] = 2 * i; } nxt[20] = END;"},
	{"steps.cpp", "a link is missing", "nxt[26] = 30;", ""},
	{"jumps.cpp", "one entry is mistyped", "{16, 23, 29, 30, 31, 20}", "{16, 23, 29, 30, 31, 32}"},
	{"jumps.cpp", "a row is copied from the next", "{27, 28, 29, 30, 31, 20}", "{27, 29, 30, 31, 20, 32}"},
	{"jumps.cpp", "scores are compared", "at[o] == to) return", "board[at[o]][0] == board[to][0]) return"},
	{"jumps.cpp", "too few codes are tried", "code < 1 << 20", "code < 1 << 18"},
	{"routes.cpp", "only 40 is shared", " || (a.r && b.r && toGo(a) <= 4)", ""},
	{"routes.cpp", "the centre is one square too short", "toGo(a) <= 4", "toGo(a) < 4"},
	{"routes.cpp", "a route lacks a square", "28, 27, 26, 25, 30, 35, 40}}", "28, 27, 25, 30, 35, 40}}"},
	{"routes.cpp", "the rim shares the centre", "(a.r && b.r && toGo(a) <= 4)", "toGo(a) <= 4"},
	{"routes.cpp", "the route is not compared", "if (a.r == b.r) return a.i == b.i;", "if (a.i == b.i) return true;"},
	{"graph.py", "a range stops early", "2 * i for i in range(21)] + [13", "2 * i for i in range(20)] + [0, 13"},
	{"graph.py", "the blue arrow is followed in passing", "x = graph[x][0]", "x = graph[x][-1]"},
	{"graph.py", "two indexes are exchanged", "graph[10].append(24)\ngraph[15].append(26)", "graph[10].append(26)\ngraph[15].append(24)"},
	{"graph.py", "the finish is in the collision test", "x == 32 or x not in horses", "x not in horses"},
	{"lanes.py", "the centre leads out", "after = [5, 4, 4, 4, 5, 6]", "after = [5, 4, 4, 4, 6, 6]"},
	{"lanes.py", "the lane is not checked", "if lane == 0 and index in (5, 10, 15):", "if lanes[lane][index] in (10, 20, 30):\n        index = lanes[lane][index] // 2"},
	{"lanes.py", "a dead end is worth nothing, and a blocked move is skipped", "if to != OUT and to in horses:\n", "if to != OUT and to in horses:\n            best = max(best, dfs(turn + 1, horses))\n"},
	{"Nodes.java", "each shortcut has its own centre", "twenty.blue = chain(centre, 22, 24)", "twenty.blue = chain(forty, 22, 24, 25, 30, 35)"},
	{"Nodes.java", "the flag is left behind", "from.taken = false; to.taken = true;", "to.taken = true;"},
	{"Nodes.java", "a score is mistyped", "13, 16, 19)", "13, 16, 18)"},
	{"Flat.java", "the rim's 40 is not joined", "cell[20] = 29;", ""},
	{"Flat.java", "an offset is one out", "p = 39;", "p = 40;"},
	{"Flat.java", "a finished piece walks on", "if (old > 0 && map[old] == 0) continue;", "if (old == 47) continue;"},
}

func buildSlip(t *testing.T, s slip) *program.Program {
	t.Helper()
	code, err := os.ReadFile(filepath.Join("testdata", "programs", s.file))
	require.NoError(t, err)
	require.Contains(t, string(code), s.right)
	path := filepath.Join(t.TempDir(), s.file)
	require.NoError(t, os.WriteFile(path, []byte(strings.Replace(string(code), s.right, s.wrong, 1)), 0o600))
	p, err := program.Build(t.Context(), program.Source{File: path}, program.Options{TimeLimit: time.Minute})
	require.NoError(t, err, "%+v", s)
	t.Cleanup(func() { p.Close() })
	return p
}

func TestLongProgramsWithNaturalSlipsAreExplained(t *testing.T) {
	solvertest.NeedTools(t, "g++", "python3", "javac", "java")
	options := check.Options{Jobs: runtime.GOMAXPROCS(0), ExplainTime: 10 * time.Minute}
	explained, wrongly := 0, 0
	for i, s := range slips {
		if i == 0 || s.file != slips[i-1].file {
			r, err := check.Run(t.Context(), buildSlip(t, slip{file: s.file}).Solver, options)
			require.NoError(t, err)
			require.Equal(t, program.AC, r.Verdict, "%s is wrong without a slip", s.file)
		}
		p := buildSlip(t, s)
		whole := options
		whole.Full = true
		r, err := check.Run(t.Context(), p.Solver, whole)
		require.NoError(t, err)
		require.Equal(t, program.WA, r.Verdict, s.title)
		switch solver := p.Solver(t.Context()); {
		case r.Diagnosis == nil:
			t.Logf("%s, %s: not explained", s.file, s.title)
		case solvertest.PredictsFreshOutputs(r.Diagnosis.Explanations[0], func(dice []int) int { return solver.Run(dice).Answer }):
			explained++
			t.Logf("%s, %s: %v", s.file, s.title, r.Diagnosis.Explanations[0])
		default:
			wrongly++
			t.Errorf("%s, %s: taken for %v", s.file, s.title, r.Diagnosis.Explanations[0])
		}
	}
	assert.GreaterOrEqual(t, float64(explained)/float64(len(slips)), 0.8)
	solvertest.RequireInDocs(t, "checking.md", fmt.Sprintf("| written for the purpose, each with a slip | %d | %d | 0 | %d |", len(slips), explained, wrongly))
}
