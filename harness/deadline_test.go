//go:build long && unix

package harness_test

import (
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Editors give go test 30 seconds, which is less than a slow solver's diagnosis would take.
func TestLongAFailureIsReportedBeforeTheTimeLimitOfGoTest(t *testing.T) {
	t.Parallel()
	for _, version := range []string{"slow, in a test", "slow, in a proof", "slow, in a table"} {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=TestInnerVersions", "-test.timeout=30s")
			cmd.Env = append(os.Environ(), versionVariable+"="+version)
			output, err := cmd.CombinedOutput()
			require.Error(t, err)
			assert.NotContains(t, string(output), "test timed out")
			assert.Regexp(t, `cut this explanation short.*\s+to reproduce: YUTDIFF_DICE=.* -timeout 30s .*/\^s\$'`, string(output))
		})
	}
}
