package safefile

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// Writable finds out whether Write would succeed, so that a command can refuse
// a path before the long work and not after.
func Writable(path string) error {
	if IsStream(path) {
		return nil
	}
	temp, err := createBeside(resolve(path))
	if err == nil {
		return errors.Join(temp.Close(), os.Remove(temp.Name()))
	}
	return cannotWrite(path, err)
}

// Distinct returns an error if writing output would change one of the other
// files, under whatever name or link. Empty paths are ignored.
func Distinct(output string, others ...string) error {
	for _, other := range others {
		if output != "" && other != "" && sameFile(output, other) {
			return fmt.Errorf("cannot write %s: it is the same file as %s, which this command also uses", output, other)
		}
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return infoA.Mode().IsRegular() && os.SameFile(infoA, infoB)
	}
	absoluteA, errA := filepath.Abs(resolve(a))
	absoluteB, errB := filepath.Abs(resolve(b))
	a, b = resolve(absoluteA), resolve(absoluteB)
	ignoresCase := runtime.GOOS == "windows" || runtime.GOOS == "darwin"
	return errA == nil && errB == nil && (a == b || ignoresCase && strings.EqualFold(a, b))
}
