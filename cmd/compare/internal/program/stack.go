package program

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/crash"
	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/proc"
)

// lacksStack reports whether a limit of this shell keeps the program from the stack that it is promised on Linux.
func (p *Program) lacksStack() bool {
	return runtime.GOOS == "linux" && proc.UsableStack(p.StackSize()) < p.StackSize()
}

// checkStack returns an error for a crash that may be due to a stack smaller than the judge's.
func (p *Program) checkStack(ctx context.Context, s setup, e exit) error {
	if e.State.Success() || e.Exceeded != "" || !p.lacksStack() {
		return nil
	}
	refusal := func(overflowed string) error {
		return fmt.Errorf("%s %s its stack, which had only %d MB of the %d MB that it should get, so it is not judged. This shell has a hard limit, as after ulimit -s: run it again in a shell without one",
			p.Name, overflowed, proc.UsableStack(p.StackSize())>>20, p.StackSize()>>20)
	}
	words := p.reportOf(e).Words
	if strings.HasPrefix(words, "thread 'main' has overflowed") || (p.Runtime == crash.Node && strings.Contains(words, "Maximum call stack size")) {
		return refusal("overflowed")
	}
	if status, _ := e.State.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGSEGV {
		return nil
	}
	// Only the sanitizers can tell an overflow from a bad pointer.
	found, _ := p.sanitize(ctx, s)
	switch {
	case found.Has(OutsideObject):
		return nil
	case slices.ContainsFunc(found, func(f Finding) bool { return f.Message == stackOverflow }):
		return refusal("overflowed")
	}
	return refusal("was killed by SIGSEGV, and may have overflowed")
}
