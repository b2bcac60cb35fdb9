//go:build unix

package proc

import (
	"os/exec"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/solvertest"
)

func TestPSTellsABusyGroupFromASleepingOne(t *testing.T) {
	solvertest.NeedTools(t, "/bin/ps")
	for script, running := range map[string]bool{"while :; do :; done": true, "exec sleep 600": false} {
		cmd := exec.Command("sh", "-c", script)
		cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
		require.NoError(t, cmd.Start())
		assert.Eventually(t, func() bool {
			u := usageFromPS(cmd.Process.Pid)
			return u.running == running && u.memory > 0
		}, time.Minute, 10*time.Millisecond, script)
		require.NoError(t, cmd.Process.Kill())
		require.Error(t, cmd.Wait())
	}
}
