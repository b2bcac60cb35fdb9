//go:build linux

package program_test

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/internal/engine"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

func TestWaitingForAProcessorIsNotCharged(t *testing.T) {
	// The program and four busy loops share one processor, so its 80 ms take 400.
	const pin = "cpu_set_t one; CPU_ZERO(&one); CPU_SET(CPU, &one); sched_setaffinity(0, sizeof one, &one);"
	var allowed unix.CPUSet
	require.NoError(t, unix.SchedGetaffinity(0, &allowed))
	cpu := 0
	for !allowed.IsSet(cpu) {
		cpu++
	}
	code := fmt.Sprintf("#define _GNU_SOURCE\n#define CPU %d\n#include <sched.h>\n#include <time.h>\n", cpu) + cWith(pin+"while (clock() < CLOCKS_PER_SEC / 12);")
	p := built(t, file(t, "a.c", code), build.Options{TimeLimit: 250 * time.Millisecond})
	solvertest.NeedTools(t, "taskset")
	for range 4 {
		load := exec.Command("taskset", "-c", strconv.Itoa(cpu), "sh", "-c", "while :; do :; done")
		require.NoError(t, load.Start())
		t.Cleanup(func() { _, _ = load.Process.Kill(), load.Wait() })
	}
	assert.Equal(t, engine.Right, p.Solver(t.Context()).Run(sample).Outcome)
}

func TestMemoryThatForksShareCountsOnce(t *testing.T) {
	code := "#include <unistd.h>\n#include <sys/wait.h>\n" + cWith(`static volatile char big[40 << 20]; for (int i = 0; i < sizeof big; i += 999) big[i] = 1;
for (int i = 0; i < 4; i++) if (!fork()) { usleep(100000); _exit(0); } while (wait(0) > 0);`)
	assert.Equal(t, engine.Right, built(t, file(t, "a.c", code), build.Options{MemoryMB: 100}).Solver(t.Context()).Run(sample).Outcome)
}

func TestARunThatAShutdownEndsIsRunAgain(t *testing.T) {
	once := shell("mkdir " + filepath.Join(t.TempDir(), "first") + " && kill -TERM $$; echo 190")
	assert.Equal(t, engine.Right, built(t, once, build.Options{}).Solver(t.Context()).Run(sample).Outcome)
}
