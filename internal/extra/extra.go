// Package extra runs work that a verdict does not depend on, such as diagnosis
// and shrinking, so that a fault of ours there cannot cost anyone the verdict.
package extra

import (
	"errors"
	"fmt"
	"strings"
)

// Try runs work, and returns its panic, if any, as an error.
func Try(work func()) (err error) {
	defer func() {
		if value := recover(); value != nil {
			firstLine, _, _ := strings.Cut(fmt.Sprint(value), "\n")
			err = errors.New(firstLine)
		}
	}()
	work()
	return nil
}
