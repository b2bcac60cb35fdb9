//go:build !unix && !windows

package journal

import (
	"errors"
	"os"
)

// Go has no fuzzer for these systems, but a fuzz target still runs there as a plain test.

func mapFile(*os.File, int) ([]byte, error) { return nil, errors.ErrUnsupported }
func redirectOutput(*os.File) error         { return errors.ErrUnsupported }
