//go:build unix

package main

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/sweep"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

func waitForFile(t *testing.T, path string) {
	t.Helper()
	require.Eventually(t, func() bool { _, err := os.Stat(path); return err == nil }, time.Minute, 5*time.Millisecond)
}

func signalAndWait(t *testing.T, cmd *exec.Cmd, signal os.Signal) int {
	t.Helper()
	require.NoError(t, cmd.Process.Signal(signal))
	require.Error(t, cmd.Wait())
	return cmd.ProcessState.ExitCode()
}

func TestASignalledCheckLeavesNothing(t *testing.T) {
	started, temp := filepath.Join(t.TempDir(), "started"), t.TempDir()
	cmd := exec.Command("compare", "check", "--no-history", "--time-limit", "10m", "--", "sh", "-c", "touch "+started+"; sleep 600")
	cmd.Env = append(os.Environ(), "TMPDIR="+temp)
	require.NoError(t, cmd.Start())
	waitForFile(t, started)
	require.NoError(t, cmd.Process.Signal(syscall.SIGTERM)) // twice, as timeout does
	assert.Equal(t, exitInterrupted, signalAndWait(t, cmd, syscall.SIGTERM))
	left, err := os.ReadDir(temp)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestSolveAnswersLineByLineAndCtrlCEndsTheWait(t *testing.T) {
	cmd := exec.Command("compare", "solve")
	stdin, err := cmd.StdinPipe()
	require.NoError(t, err)
	stdout, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	answers := bufio.NewScanner(stdout)
	for _, exchange := range [][2]string{{"5 1", "23"}, {"3 1", "14"}} {
		fmt.Fprintln(stdin, exchange[0])
		require.True(t, answers.Scan())
		assert.Equal(t, exchange[1], answers.Text())
	}
	assert.Equal(t, exitInterrupted, signalAndWait(t, cmd, os.Interrupt))
}

func TestAClosedPipeEndsQuietly(t *testing.T) {
	out, err := exec.Command("sh", "-c", `yes 1 2 3 2>/dev/null | { compare; echo "status $?" >&2; } | head -n 1`).CombinedOutput()
	require.NoError(t, err)
	assert.Equal(t, "Dice: 1 2 3\nstatus 0\n", string(out))
}

func TestASweepSurvivesKillAndAFullDisk(t *testing.T) {
	dir := t.TempDir()
	args := []string{"sweep", "--impl", "planted", "--shard", "30/40", "-j", "1"}
	want, _ := exec.Command("compare-planted", args...).Output()
	require.Contains(t, string(want), "DISAGREE")

	args = append(args, "--state", dir)
	killed := exec.Command("compare-planted", args...)
	require.NoError(t, killed.Start())
	waitForFile(t, filepath.Join(dir, "shard-30-of-40.json"))
	signalAndWait(t, killed, syscall.SIGKILL)
	before, err := sweep.Merge(dir, false)
	require.NoError(t, err)
	require.NotEmpty(t, before.Unfinished)

	// With no room for a byte, every write fails as it would on a full disk.
	out, _ := exec.Command("sh", append([]string{"-c", `ulimit -f 0; compare-planted "$@"; echo "status $?"`, "sh"}, args...)...).CombinedOutput()
	assert.Contains(t, string(out), "the work saved so far is intact")
	assert.True(t, strings.HasSuffix(string(out), "status 2\n"), "%s", out)
	after, err := sweep.Merge(dir, false)
	require.NoError(t, err)
	assert.Equal(t, before, after)

	got, _ := exec.Command("compare-planted", args...).Output()
	origins := regexp.MustCompile(`Run now: [\d,]+\. From saved state: .*\n`)
	assert.Regexp(t, origins, string(got))
	assert.Equal(t, string(want), origins.ReplaceAllString(string(got), ""))
}

func TestCtrlCKeepsTheProgramsAlreadyJudged(t *testing.T) {
	solvertest.NeedTools(t, "gcc")
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "zero.c"), []byte(`int main() { puts("0"); }`), 0o600))
	var out strings.Builder
	cmd := exec.Command("compare", "check", "--no-history", "--save", "saved.txt", "--time-limit", "10m", "zero.c", "--", "sh", "-c", "touch started; sleep 600")
	cmd.Dir, cmd.Stdout = dir, &out
	require.NoError(t, cmd.Start())
	waitForFile(t, filepath.Join(dir, "started"))
	assert.Equal(t, exitInterrupted, signalAndWait(t, cmd, os.Interrupt))
	assert.Regexp(t, `\nzero.c +WA .* expected 190, got 0\n`, out.String())
	assert.Regexp(t, `\nsh -c touch started; sleep 600 .*not judged`, out.String())
	assert.FileExists(t, filepath.Join(dir, "saved.txt"))
}

func TestASweepUnderNohupOutlivesAHangUp(t *testing.T) {
	solvertest.NeedTools(t, "nohup")
	// Each run of the program hangs up on the sweep.
	out, _ := exec.Command("nohup", "compare", "sweep", "--shard", "1/3000000", "--", "sh", "-c", "kill -HUP $PPID; sleep 0.05; echo 133").Output()
	assert.Contains(t, string(out), "checked 3 of 3 inputs")
}

func TestALongSweepTellsItsFirstFailureAndItsLengthAtItsStart(t *testing.T) {
	cmd := exec.Command("compare", "sweep", "-j", "1", "--", "sh", "-c", "sleep 0.1; echo 133")
	stderr, err := cmd.StderrPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	var notes string
	for lines := bufio.NewScanner(stderr); !strings.Contains(notes, "will take") && lines.Scan(); {
		notes += lines.Text() + "\n"
	}
	assert.Regexp(t, `(?s)^First failure: 1 1 1 1 1 1 1 1 1 2 .*To replay: .*this sweep will take about [\d,]+ hours`, notes)
	signalAndWait(t, cmd, os.Interrupt)
}
