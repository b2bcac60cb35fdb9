//go:build unix || windows

package journal_test

import (
	"fmt"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/run/call"
	"github.com/yutdiff/yutdiff/internal/run/history"
	"github.com/yutdiff/yutdiff/internal/run/journal"
)

// A journal takes over its process's output, so each worker is this binary again.
const folderVariable, endingVariable = "JOURNAL_TEST_FOLDER", "JOURNAL_TEST_ENDING"

func TestMain(m *testing.M) {
	folder := os.Getenv(folderVariable)
	if folder == "" {
		os.Exit(m.Run())
	}
	w, err := journal.Create(folder, 2)
	if err != nil {
		panic(err)
	}
	w.BeginTurn(0)
	w.BeginCall([]int{1})
	fmt.Println("of an earlier turn")
	w.BeginTurn(1)
	w.BeginCall([]int{2, 2})
	w.BeginCall([]int{3, 4, 5})
	switch os.Getenv(endingVariable) {
	case "crash":
		panic("last words")
	case "failure":
		if err := w.Fail(call.Reply{Answer: 7}); err != nil {
			panic(err)
		}
	}
	w.Close()
}

func recordOf(t *testing.T, ending string) journal.Record {
	t.Helper()
	folder := t.TempDir()
	worker := exec.Command(os.Args[0])
	worker.Env = append(os.Environ(), folderVariable+"="+folder, endingVariable+"="+ending)
	require.Equal(t, ending == "crash", worker.Run() != nil)
	records, err := journal.ReadAll(folder)
	require.NoError(t, err)
	require.Len(t, records, 1)
	return records[0]
}

func TestAWorkerThatEndsWellLeavesOnlyItsCounts(t *testing.T) {
	assert.Equal(t, journal.Record{Answered: []int{1, 2}}, recordOf(t, "well"))
}

func TestAWorkerThatCrashesLeavesItsLastCallAndWords(t *testing.T) {
	record := recordOf(t, "crash")
	assert.Equal(t, []int{1, 1}, record.Answered)
	last := record.Last
	require.NotNil(t, last)
	assert.Equal(t, 1, last.Solver)
	assert.Equal(t, []int{3, 4, 5}, last.Dice)
	assert.Equal(t, history.Of([][]int{{2, 2}}), last.Past)
	assert.Nil(t, last.Reply)
	assert.Regexp(t, `^panic: last words`, last.Output)
}

func TestAFailureOutlastsAGoodEnd(t *testing.T) {
	last := recordOf(t, "failure").Last
	require.NotNil(t, last)
	assert.Equal(t, &call.Reply{Answer: 7}, last.Reply)
}
