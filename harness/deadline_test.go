//go:build long && unix

package harness_test

import (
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
			output, passed := runVersionWithFlags(t, version, []string{"-test.timeout=30s"})
			require.False(t, passed)
			assert.NotContains(t, output, "test timed out")
			assert.Regexp(t, `cut this explanation short.*\s+to reproduce: YUTDIFF_DICE=.* -timeout 30s .*/\^s\$'`, output)
		})
	}
}
