package measure

import (
	"path/filepath"
	"strings"
)

// pathsInTestLog reads the file of -test.testlogfile, from which go test learns what a cached result
// depends on. Its lines are such as "open data/n", and dir is the folder in which the binary started.
func pathsInTestLog(log, dir string) (opened, statted []string) {
	enter := func(folder string) {
		dir = folder
		if target, err := filepath.EvalSymlinks(folder); err == nil {
			dir = target // the system takes ".." from there
		}
	}
	enter(dir)
	for line := range strings.SplitSeq(log, "\n") {
		operation, path, _ := strings.Cut(line, " ")
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		switch operation {
		case "chdir":
			enter(path)
		case "open":
			opened = append(opened, filepath.Clean(path))
		case "stat":
			statted = append(statted, filepath.Clean(path))
		}
	}
	return opened, statted
}
