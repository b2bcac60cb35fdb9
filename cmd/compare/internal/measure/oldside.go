package measure

import (
	"context"
	"fmt"
	"slices"
	"strings"
)

// discoverBoth learns the benchmarks of both sides. It returns an error if the old side lacks an ignored file that it asks for.
func discoverBoth(ctx context.Context, old, tree *testBinary) error {
	oldErr := old.discover(ctx)
	if err := tree.discover(ctx); err != nil {
		return err
	}
	// A binary that dies writes no log, so it may have asked for any file that today's opens.
	if oldErr != nil || len(old.failed) > 0 {
		old.opened = append(old.opened, tree.opened...)
	}
	if err := old.RefuseLacking(ctx, tree.opened, old.opened, old.statted); err != nil {
		return err
	}
	old.NoteGiven(slices.Concat(old.opened, tree.opened))
	if oldErr == nil {
		return nil
	}
	if advice := old.MayLack(); advice != "" && !worksInCopy(ctx, old, tree, tree.names) {
		return fmt.Errorf("%w. %s", oldErr, advice)
	}
	return oldErr
}

// worksInCopy runs today's binary in the old side's place. If no named benchmark is
// the worse for it, then the old code is to blame for its failure, and not a missing file.
func worksInCopy(ctx context.Context, old, tree *testBinary, names []string) bool {
	moved := &testBinary{Binary: tree.Binary, pattern: tree.pattern, timeLimit: tree.timeLimit}
	moved.Dir, moved.Env = old.Dir, old.Env
	if err := moved.discover(ctx); err != nil {
		return false
	}
	return !slices.ContainsFunc(names, func(name string) bool { return tree.works(name) && !moved.works(name) })
}

// explainLosses covers a file that is read before m.Run, where the test log begins. Without that file,
// a benchmark that works in the working tree may fail or skip on the old side.
func (r *Review) explainLosses(ctx context.Context, old, tree *testBinary, uncompared []string) {
	var lost, shortNames []string
	for _, name := range uncompared {
		if tree.works(name) && old.failsOrSkips(name) {
			lost, shortNames = append(lost, name), append(shortNames, shortName(name))
		}
	}
	if len(lost) == 0 {
		return
	}
	advice := old.MayLack()
	if advice == "" || worksInCopy(ctx, old, tree, lost) {
		return
	}
	r.LacksFile = true
	r.Notes = append(r.Notes, fmt.Sprintf("%s fails or skips %s, and the working tree does not. %s", old.Revision, strings.Join(shortNames, ", "), advice))
}
