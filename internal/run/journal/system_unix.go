//go:build unix

package journal

import (
	"errors"
	"os"

	"golang.org/x/sys/unix"
)

func mapFile(f *os.File, size int) ([]byte, error) {
	return unix.Mmap(int(f.Fd()), 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_SHARED)
}

// redirectOutput works on the descriptors, to which the runtime writes a crash.
func redirectOutput(f *os.File) error {
	return errors.Join(unix.Dup2(int(f.Fd()), unix.Stdout), unix.Dup2(int(f.Fd()), unix.Stderr))
}
