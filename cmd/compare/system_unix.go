//go:build unix

package main

import (
	"cmp"
	"errors"
	"os"
	"syscall"
)

func enableColour(*os.File) bool { return true }

func isClosedPipe(err error) bool { return errors.Is(err, syscall.EPIPE) }

func userLocale() string {
	return cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
}
