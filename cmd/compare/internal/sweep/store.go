package sweep

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"github.com/yutdiff/yutdiff/internal/safefile"
)

var errNotSaved = errors.New("the work saved so far is intact, and the same command resumes it")

// save allows for Windows, which cannot replace a file that a reader holds open.
// A save that is not the last is then left to the next, and the last one waits.
func (s Sweep) save(ctx context.Context, state State, last bool) error {
	if s.Dir == "" {
		return nil
	}
	giveUp := time.Now().Add(time.Minute)
	err := state.save(s.Dir)
	for last && isHeldOpen(err) && ctx.Err() == nil && time.Now().Before(giveUp) {
		time.Sleep(500 * time.Millisecond)
		err = state.save(s.Dir)
	}
	leftToTheNext := isHeldOpen(err) && !last
	if err == nil || leftToTheNext {
		return nil
	}
	return notSaved{err}
}

// notSaved is any error, marked as errNotSaved.
type notSaved struct{ error }

func (e notSaved) Error() string        { return fmt.Sprintf("%v; %v", e.error, errNotSaved) }
func (e notSaved) Is(target error) bool { return target == errNotSaved }

func isHeldOpen(err error) bool {
	const sharingViolation = syscall.Errno(32)
	return runtime.GOOS == "windows" && (errors.Is(err, fs.ErrPermission) || errors.Is(err, sharingViolation))
}

// lock keeps other processes from the shard.
func (s Sweep) lock() (*flock.Flock, error) {
	if err := os.MkdirAll(s.Dir, 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(s.Dir, fileName(s.Shard)+".lock"))
	locked, err := lock.TryLock()
	if err != nil {
		return nil, err
	}
	if !locked {
		return nil, fmt.Errorf("another process is sweeping shard %v in %s", s.Shard, s.Dir)
	}
	return lock, nil
}

// resume takes in the shard's saved state, if it has any.
func (s Sweep) resume(ctx context.Context, state *State) error {
	states, err := loadAll(s.Dir)
	if err != nil {
		return err
	}
	if err := sameSweep(s.Dir, states, *state, s.AnyBuild); err != nil {
		return err
	}
	if err := s.reviewFailures(states); err != nil {
		return err
	}
	if err := safefile.Writable(state.pathIn(s.Dir)); err != nil {
		return err
	}
	state.OtherBuilds = slices.DeleteFunc(buildsOf(states), func(build string) bool { return build == s.Build.Digest })
	for _, saved := range states {
		if saved.Shard == s.Shard && (saved.Checked > 0 || saved.Failed()) {
			return s.review(ctx, state, saved)
		}
	}
	return nil
}
