//go:build unix

package measure_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// These benchmarks report a time of their own choosing, so that the test can be exact.
const (
	header = `package a
import ("os"; "testing")
func takes(ns float64) func(*testing.B) { return func(b *testing.B) { b.ReportMetric(ns, "ns/op"); b.ReportMetric(7, "MB/s"); b.ReportMetric(3, "hits") } }
func BenchmarkSkips(b *testing.B) { b.Skip("no data in", os.DevNull) }
`
	committed = header + `
func BenchmarkGone(b *testing.B) { takes(1)(b) }
func BenchmarkPanics(b *testing.B) { takes(1)(b) }
func BenchmarkUniform(b *testing.B) { b.Run("impl=a", takes(2000)); b.Run("impl=a+b", takes(4000)) }
`
	edited = header + `
func BenchmarkPanics(b *testing.B) { panic("boom") }
func BenchmarkUniform(b *testing.B) { b.Run("impl=a", takes(3000)); b.Run("impl=a+b", takes(1000)) }
func BenchmarkFailsOnce(b *testing.B) { if os.Mkdir("../once", 0o700) == nil { b.Fatal("unlucky") } }
func BenchmarkWrong(b *testing.B) { b.Attr("yutdiff-outcome", "wrong"); b.Fatal("three") }
`
)

// enterRepository commits the benchmarks of a module, and then edits them.
func enterRepository(t *testing.T, committed, edited string) (commit string) {
	t.Helper()
	solvertest.NeedTools(t, "git")
	dir := filepath.Join(t.TempDir(), "a")
	require.NoError(t, os.Mkdir(dir, 0o700))
	t.Chdir(dir)
	require.NoError(t, os.WriteFile("a_test.go", []byte(committed), 0o600))
	script := `go mod init example.com/a; git init -q; git add .; git -c user.name=a -c user.email=a@example.com commit -qm a; git rev-parse --short HEAD`
	out, err := exec.Command("sh", "-ec", script).Output()
	require.NoError(t, err)
	require.NoError(t, os.WriteFile("a_test.go", []byte(edited), 0o600))
	return string(out[:len(out)-1])
}

func TestEachBenchmarkIsSetAgainstItselfOrNamedAndLeftAlone(t *testing.T) {
	commit := enterRepository(t, committed, edited)
	var progress []string
	against := measure.Against{Revision: "HEAD", Rounds: 6, Turn: time.Microsecond, Progress: func(benchmark string, rounds int) {
		progress = append(progress, fmt.Sprint(benchmark, " ", rounds))
	}}
	review, err := against.Run(t.Context())
	require.NoError(t, err)

	var got []string
	for _, r := range review.Rows {
		line := fmt.Sprint(r.Name, " ", r.Verdict)
		if r.Unpaired {
			line += " unpaired"
		}
		if r.Time != nil && r.Time.Comparison != nil {
			line += fmt.Sprintf(" %.0fns x%.2f", r.Time.Median*1e9, r.Time.Comparison.Ratio)
		}
		got = append(got, line)
	}
	assert.Equal(t, []string{
		"Gone@" + commit + " AC unpaired",
		"Panics@" + commit + " AC 1ns x1.00", "Panics@tree RTE",
		"a@" + commit + " AC 2000ns x1.00", "a@tree AC 3000ns x1.50",
		"a+b@" + commit + " AC 4000ns x1.00", "a+b@tree AC 1000ns x0.25",
		"FailsOnce@tree RTE unpaired",
		"Wrong@tree WA unpaired",
	}, got)
	assert.Equal(t, []string{"Gone", "Panics", "FailsOnce", "Wrong", "Skips"}, review.Rest())
	assert.Equal(t, []string{"on both sides, Skips skipped itself: a_test.go:4: no data in /dev/null"}, review.Notes)
	assert.Equal(t, "Gone 1", progress[0])
	assert.Equal(t, "Wrong 6", progress[35])

	file, err := measure.Format(review.Series)
	require.NoError(t, err)
	assert.Regexp(t, `(?s)pkg: example.com/a\n.*rev: tree\n+BenchmarkUniform/impl=a(-\d+)? \d+ 3000 ns/op 7 MB/s 3 hits\n`, string(file))
}

func TestAComparisonOfNothingIsAnError(t *testing.T) {
	enterRepository(t, committed, edited)
	for message, against := range map[string]measure.Against{
		`no benchmark of . matches "Other"`: {Revision: "HEAD", Pattern: "Other"},
		"that matches has skipped itself":   {Revision: "HEAD", Pattern: "Skips"},
		`"HEAD~1" is no revision`:           {Revision: "HEAD~1"},
		"is no clone of it":                 {Revision: "HEAD", Solvers: []string{"a"}},
		"cannot find the package ./b":       {Revision: "HEAD", Package: "./b"},
	} {
		_, err := against.Run(t.Context())
		assert.ErrorContains(t, err, message)
	}
}
