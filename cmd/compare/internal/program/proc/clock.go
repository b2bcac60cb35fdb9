package proc

import "time"

// A clock charges a run for its CPU time and for the time that it sleeps, but
// not for waiting while other processes have the processors.
type clock struct {
	began, lastReading time.Time
	cpu, asleep        time.Duration
	wasAsleep          bool
}

func startClock() clock {
	now := time.Now()
	return clock{began: now, lastReading: now}
}

// advance takes in a reading of the run's usage.
func (c *clock) advance(u usage) {
	now := time.Now()
	if c.wasAsleep && !u.running {
		// A longer gap means that this process was stopped too.
		c.asleep += min(now.Sub(c.lastReading), 10*pollInterval)
	}
	c.lastReading, c.cpu, c.wasAsleep = now, u.cpu, !u.running
}

// isPast never holds before the clock on the wall has passed the limit too.
func (c *clock) isPast(limit time.Duration) bool {
	// The backstop ends a run that waits for ever without sleeping, as on a dead disk.
	backstop := time.Minute + 50*min(limit, time.Hour)
	wall := c.lastReading.Sub(c.began)
	return wall > limit && (c.cpu+c.asleep > limit || wall > backstop)
}
