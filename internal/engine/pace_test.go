package engine_test

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/yutdiff/yutdiff/internal/engine"
)

// Every call takes a millisecond, and go test stops at a minute.
func TestASweepGivesUpOnlyWhenItClearlyCannotFinish(t *testing.T) {
	const s = time.Second
	for _, tc := range []struct {
		name                       string
		inProcess, inSweep, needed time.Duration
		givesUp                    bool
	}{
		{"far too long, but too early to tell", 20 * s, 1 * s, 1000 * s, false},
		{"far too long, after two seconds", 20 * s, 2 * s, 1000 * s, true},
		{"a quarter more than is left", 20 * s, 10 * s, 50 * s, false},
		{"over a quarter more", 20 * s, 10 * s, 51 * s, true},
		{"too long, with two seconds left", 58 * s, 1 * s, 3 * s, false},
		{"too long, with one second left", 59 * s, 1 * s, 3 * s, true},
		{"just enough, with one second left", 59 * s, 1 * s, 1 * s, false},
	} {
		t.Run(tc.name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				calls, left := int(tc.inSweep.Milliseconds()), int(tc.needed.Milliseconds())
				err := engine.CheckDeadline(time.Now().Add(time.Minute-tc.inProcess), tc.inSweep, calls, left)
				assert.Equal(t, tc.givesUp, err != nil, err)
			})
		})
	}
}

func TestASweepWithoutATimeLimitNeverGivesUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		assert.NoError(t, engine.CheckDeadline(time.Time{}, time.Hour, 1, 1_000_000))
	})
}
