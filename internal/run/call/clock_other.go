//go:build !windows

package call

import "time"

var epoch = time.Now()

// clock returns the time since some fixed moment.
func clock() time.Duration { return time.Since(epoch) }
