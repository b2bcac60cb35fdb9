//go:build long

package fuzz_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

// Editors give go test 30 seconds, which is less than a slow solver's diagnosis would take.
func TestLongAFailureIsReportedBeforeTheTimeLimitOfGoTest(t *testing.T) {
	t.Parallel()
	for _, test := range []string{"FuzzInner", "TestInnerProperties"} {
		t.Run(test, func(t *testing.T) {
			output := newInner(t, "slow and wrong").fails("-test.run="+test, "-test.timeout=30s")
			assert.NotContains(t, output, "test timed out")
			assert.Regexp(t, `cut this explanation short.*\s+to reproduce: YUTDIFF_DICE=.* -timeout 30s `, output)
		})
	}
}
