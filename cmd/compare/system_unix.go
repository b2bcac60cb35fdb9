//go:build unix

package main

import (
	"errors"
	"os"
	"syscall"
)

func enableColour(*os.File) bool { return true }

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }
