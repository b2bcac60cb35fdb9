//go:build long && unix

package saboteur

import (
	"os/exec"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/solvertest"
)

func TestLongVerdictsHoldAgainstTheSaboteur(t *testing.T) { trySeeds(t, "101-300") }

// In this release, a wrong answer that was followed by a hang passed.
func TestLongTheSaboteurCatchesAnEarlierRelease(t *testing.T) {
	source := t.TempDir()
	export := exec.Command("sh", "-c", `git archive 3cc724a | tar -x -C "$0"`, source)
	export.Dir = solvertest.Root()
	out, err := export.CombinedOutput()
	require.NoError(t, err, "%s", out)
	th := newTheatre(t, source)

	for seed := uint64(1); ; seed++ {
		s := draw(seed, func(stage) int64 { return 1 })
		if s.stage.name == "check of a file" && s.Deed == WrongThenHang && s.When == OnCall {
			report, err := th.newUser(t, s).play(s)
			require.ErrorIs(t, err, errFalsePass, "%v\n%s", s, report)
			return
		}
	}
}
