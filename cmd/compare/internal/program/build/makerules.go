package build

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var makeWord = regexp.MustCompile(`(?:\\ |\S)+`)

// filesIn returns the files that a compiler's make rules depend on, less our own copies.
func (b *builder) filesIn(rules string) (paths []string) {
	rules, _, _ = strings.Cut(rules, "\n# ") // rustc ends with comments on variables
	unescape := strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$")
	for _, word := range makeWord.FindAllString(rules, -1) {
		path := filepath.Clean(unescape.Replace(word))
		isTarget := strings.HasSuffix(word, ":")
		isUsers := filepath.IsAbs(path) && !strings.HasPrefix(path, b.Temp)
		if isUsers && !isTarget && path != b.original && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// readDependencies takes the user's other files from the rules that a compiler wrote.
func (b *builder) readDependencies(file string) error {
	rules, err := os.ReadFile(filepath.Join(b.Dir(), file))
	b.Imports = append(b.Imports, b.filesIn(string(rules))...)
	return err
}
