//go:build unix

package measure_test

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure"
)

// usesData has a benchmark for each way of using the ignored file data. Its init reads it where the test log does not see that.
const usesData = `package a
import ("os"; "testing")
const isOld = %t
var _, missing = os.ReadFile("data")
func init() { if os.Getenv("NEEDS") == "data" && missing != nil || os.Getenv("NEEDS") == "a mend" && isOld { panic("no start") } }
func BenchmarkReads(b *testing.B) { os.ReadFile("data") }
func BenchmarkDies(b *testing.B) { if _, err := os.ReadFile("data"); err != nil { panic(err) } }
func BenchmarkReadsToday(b *testing.B) { if !isOld { os.ReadFile("data") } }
func BenchmarkReadBefore(b *testing.B) { if isOld { os.ReadFile("data") } }
func BenchmarkStats(b *testing.B) { os.Stat("data") }
func BenchmarkSkips(b *testing.B) { if missing != nil { b.Skip() } }
func BenchmarkMended(b *testing.B) { if isOld { b.Fatal() } }
`

func TestWhenAnIgnoredFileIsBlamed(t *testing.T) {
	enterRepository(t, fmt.Sprintf(usesData, true), fmt.Sprintf(usesData, false))
	require.NoError(t, exec.Command("sh", "-ec", "echo data >.gitignore; touch data").Run())
	for name, tc := range map[string]struct {
		benchmark, setup, needs string
		refusal, note           string // a part of each, or empty if there is none
	}{
		"a read":                       {benchmark: "Reads", setup: ":", refusal: "ignored then: data."},
		"a read that is given":         {benchmark: "Reads", setup: "true", note: "at least these: data"},
		"an early read that is given":  {benchmark: "Skips", setup: "true", note: "was given today's files"},
		"a read of the old code alone": {benchmark: "ReadBefore", refusal: "ignored then: data."},
		"a stat":                       {benchmark: "Stats", refusal: "ignored then: data."},
		"a death":                      {benchmark: "Dies", refusal: "ignored then: data."},
		"a read of today's alone":      {benchmark: "ReadsToday"},
		"a skip for want of it":        {benchmark: "Skips", note: "may lack one of the files that git ignores: data."},
		"a failure of the old code":    {benchmark: "Mended"},
		"no start for want of it":      {benchmark: "Skips", needs: "data", refusal: "may lack one of the files that git ignores: data."},
		"no start of the old code":     {benchmark: "Mended", needs: "a mend", refusal: "do not start"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Setenv("NEEDS", tc.needs)
			against := measure.Against{Revision: "HEAD", Pattern: tc.benchmark + "$", Setup: tc.setup, Rounds: 1, Turn: time.Microsecond, Progress: func(string, int) {}}
			review, err := against.Run(t.Context())
			if tc.refusal != "" {
				require.ErrorContains(t, err, tc.refusal)
				assert.Equal(t, tc.needs != "a mend", strings.Contains(err.Error(), "git ignores"))
				return
			}
			require.NoError(t, err)
			notes := strings.Join(review.Notes, "\n")
			assert.Contains(t, notes, tc.note)
			assert.Equal(t, tc.note == "", notes == "", notes)
			assert.Equal(t, tc.benchmark == "Skips" && tc.setup == "", review.LacksFile)
		})
	}
}
