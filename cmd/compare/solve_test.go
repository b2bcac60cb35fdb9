package main

import (
	"bytes"
	"fmt"
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/report"
	"github.com/yutdiff/yutdiff/internal/cases"
	"github.com/yutdiff/yutdiff/internal/game"
	"github.com/yutdiff/yutdiff/internal/game/gen"
)

// BenchmarkCommand is the cost of a game through compare solve -j 1, with
// parsing and printing, on a file of b.N uniform games.
func BenchmarkCommand(b *testing.B) {
	for _, name := range []string{"javatable", "bitmask", "memo"} {
		b.Run("impl="+name, func(b *testing.B) {
			var file bytes.Buffer
			for r, i := gen.Seeded(1), 0; i < b.N; i++ {
				fmt.Fprintln(&file, cases.Format(gen.Uniform(r, game.InputDice)))
			}
			a := &app{solvers: builtInSolvers(), stdin: &file, out: report.NewPrinter(io.Discard), stderr: io.Discard}
			b.ResetTimer()
			require.Equal(b, exitAgree, a.run(b.Context(), []string{"solve", "-j", "1", "--impl", name}))
		})
	}
}
