package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// untilInterrupted returns a context that ends at the first request to stop, so
// that the command can save its work and clean up.
func untilInterrupted() context.Context {
	// A second Ctrl-C ends the process at once. One that follows sooner than
	// this is no person's: timeout, for one, signals twice.
	const impatience = time.Second
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	// With this, a closed pipe is a write error, and clean-up still happens.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		<-signals
		first := time.Now()
		cancel()
		for s := range signals {
			if s == os.Interrupt && time.Since(first) > impatience {
				os.Exit(exitInterrupted)
			}
		}
	}()
	return ctx
}
