//go:build unix

package check_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/check"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/verdict"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/suite"
)

// knowing returns a program that knows the suite's first inputs, and runs a command on any other.
func knowing(t *testing.T, otherwise string) program.Entry {
	t.Helper()
	var script strings.Builder
	script.WriteString("read dice; case $dice in\n")
	for _, dice := range suite.Games()[:suite.NamedTier] {
		fmt.Fprintf(&script, "'%s') echo %d;;\n", cases.Format(dice), game.True.Answer(dice))
	}
	fmt.Fprintf(&script, "*) %s;; esac", otherwise)
	path := filepath.Join(t.TempDir(), "a.sh")
	require.NoError(t, os.WriteFile(path, []byte(script.String()), 0o600))
	return entryOf(t, "sh", path)
}

func entryOf(t *testing.T, command ...string) program.Entry {
	t.Helper()
	source := build.Source{Command: command}
	p, err := program.Build(t.Context(), source, build.Options{TimeLimit: time.Minute})
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, p.Close()) })
	return program.Entry{Source: source, Program: p}
}

func ranking() check.Programs {
	return check.Programs{
		Options: check.Options{VerdictOnly: true, Jobs: 2}, NoHistory: true, Rank: true,
		Replay:     func([]string, []int) string { return "replay" },
		BatchSweep: func([]string) string { return "sweep" },
	}
}

func TestAFailureInTheGamesThatRankAProgramIsItsVerdict(t *testing.T) {
	results, err := ranking().Judge(t.Context(), []program.Entry{knowing(t, "exit 3"), knowing(t, "echo 7")})
	require.NoError(t, err)
	for i, want := range []verdict.Verdict{verdict.WA, verdict.RTE} {
		assert.Equal(t, want, results[i].Verdict)
		assert.Equal(t, suite.NamedTier, results[i].Passed.Suite)
		assert.Equal(t, "replay", results[i].Replay)
		assert.Nil(t, results[i].Cost)
	}
}

func TestEveryProgramGetsItsFirstInputsBeforeAnyIsSearchedFurther(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	ps := ranking()
	ps.Full = true
	ps.Judged = func(check.Result) { interrupt() }
	results, err := ps.Judge(ctx, []program.Entry{knowing(t, "sleep 600"), entryOf(t, "echo", "7")})
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, "echo 7", results[0].Name)
	assert.Equal(t, verdict.WA, results[0].Verdict)
	assert.Empty(t, results[1].Verdict)
}
