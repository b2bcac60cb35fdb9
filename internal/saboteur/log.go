//go:build unix

package saboteur

import (
	"errors"
	"os"
	"sync/atomic"
	"syscall"
	"unsafe"
)

// A Log is a file that every process of the saboteur maps into its memory. So a
// call costs nanoseconds, and nothing is lost when a process is killed.
type Log struct {
	*Counts
	file   *os.File
	mapped []byte
}

// Counts is what a Log holds.
type Counts struct {
	Memory                 // of all processes together
	Misdeeds  atomic.Int64 // every deed that is not harmless
	OnlyHangs atomic.Int64 // those of them that were a hang and nothing else
}

// A Memory is what a plan can depend on.
type Memory struct {
	Calls  atomic.Int64
	gameAt atomic.Int64 // the first call that had the plan's game, or 0
}

// OpenLog creates the file if there is none.
func OpenLog(path string) (*Log, error) {
	const size = int(unsafe.Sizeof(Counts{}))
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	if err := file.Truncate(int64(size)); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	mapped, err := syscall.Mmap(int(file.Fd()), 0, size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_SHARED)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &Log{Counts: (*Counts)(unsafe.Pointer(&mapped[0])), file: file, mapped: mapped}, nil
}

// Close ends the use of the log.
func (l *Log) Close() error { return errors.Join(syscall.Munmap(l.mapped), l.file.Close()) }

// signIn takes a shared lock, which the system gives up when this process ends.
func (l *Log) signIn() error { return syscall.Flock(int(l.file.Fd()), syscall.LOCK_SH) }

// HasLiveProcess reports whether a process of the saboteur is still running.
func (l *Log) HasLiveProcess() bool {
	if syscall.Flock(int(l.file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil {
		return true
	}
	return syscall.Flock(int(l.file.Fd()), syscall.LOCK_UN) != nil
}
