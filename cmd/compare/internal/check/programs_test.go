//go:build long

package check_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/check"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/run/fresh"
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
	p, err := program.Build(t.Context(), build.Source{File: path}, build.Options{TimeLimit: time.Minute})
	require.NoError(t, err, "%+v", s)
	t.Cleanup(func() { p.Close() })
	return p
}

func TestLongTheFirstSlipOfEachProgramIsExplained(t *testing.T) {
	firsts := slices.CompactFunc(slices.Clone(slips), func(a, b slip) bool { return a.file == b.file })
	assert.GreaterOrEqual(t, explainedOf(t, firsts), len(firsts)-1)
}

// explainedOf counts the slips that get a diagnosis, and fails if any gets a wrong one.
func explainedOf(t *testing.T, slips []slip) int {
	t.Helper()
	solvertest.NeedTools(t, "g++", "python3", "javac", "java")
	// One job each, so that the outputs seen, and with them the figures, never vary.
	judge := func(t *testing.T, p *program.Program, full bool) check.Result {
		r, err := check.Run(t.Context(), p.Solver, fresh.Origin{}, check.Options{Jobs: 1, Full: full, ExplainTime: 10 * time.Minute})
		require.NoError(t, err)
		return r
	}
	var explained atomic.Int32
	t.Run("each", func(t *testing.T) {
		for i, s := range slips {
			t.Run(s.file+": "+s.title, func(t *testing.T) {
				t.Parallel()
				if i == 0 || s.file != slips[i-1].file {
					require.Equal(t, verdict.AC, judge(t, buildSlip(t, slip{file: s.file}), false).Verdict, "it is wrong without a slip")
				}
				p := buildSlip(t, s)
				r, solver := judge(t, p, true), p.Solver(t.Context())
				require.Equal(t, verdict.WA, r.Verdict)
				if r.Diagnosis != nil {
					t.Log(r.Diagnosis.Explanations[0])
					require.True(t, solvertest.PredictsFreshOutputs(r.Diagnosis.Explanations[0], func(dice []int) int { return solver.Run(dice).Answer }))
					explained.Add(1)
				}
			})
		}
	})
	return int(explained.Load())
}
