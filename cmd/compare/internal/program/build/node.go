package build

import (
	_ "embed" // for judge.js
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/proc"
)

func buildJavaScript(b *builder) ([]string, error) {
	node, err := b.find(tool{[]string{"node", "nodejs"}, "Node.js (Debian: nodejs)"})
	if err != nil {
		return nil, err
	}
	source, err := b.placeScript("__main__" + strings.ToLower(filepath.Ext(b.original)))
	if err != nil {
		return nil, err
	}
	if err := b.placeImports(nodeImports(b.original, b.Code)); err != nil {
		return nil, err
	}
	// Node decides how to load a file by the nearest package.json above it.
	b.Scripts["package.json"] = "{}"
	if err := WriteUnder(b.Dir(), "package.json", "{}"); err != nil {
		return nil, err
	}
	if _, err := b.run(node, "--check", source); err != nil {
		return nil, err
	}
	b.findNodePackages()

	preload := filepath.Join(b.Temp, "judge.cjs")
	const judgesStackKB = 65536
	stackKB := min(judgesStackKB, proc.UsableStack(b.StackSize())>>10*3/4)
	return []string{node, fmt.Sprint("--stack-size=", stackKB), "--require", preload, source}, os.WriteFile(preload, judgeJS, 0o600)
}

//go:embed judge.js
var judgeJS []byte

var nodePackage = regexp.MustCompile(`\b(?:require\s*\(|from)\s*["']([\w@][\w@./-]*)["']`)

// findNodePackages lets the copy require what is installed above the source, and names it.
func (b *builder) findNodePackages() {
	var noted []string
	for _, match := range nodePackage.FindAllStringSubmatch(b.Code, -1) {
		name, _, _ := strings.Cut(match[1], "/")
		for dir := filepath.Dir(b.original); dir != filepath.Dir(dir) && !slices.Contains(noted, name); dir = filepath.Dir(dir) {
			installed := filepath.Join(dir, "node_modules")
			if _, err := os.Stat(filepath.Join(installed, name)); err == nil {
				_ = os.Symlink(installed, filepath.Join(b.Temp, "node_modules")) // the first will do; without it the runs say what is missing
				noted = append(noted, name)
				b.noteNeeds(name)
			}
		}
	}
}

var nodeImport = regexp.MustCompile(`\b(?:require|import|from)\s*\(?\s*["'` + "`" + `](\.\.?/[^"'` + "`" + `\n]+)`)

// nodeImports returns the files in or under a script's folder that it imports,
// directly or through one another, by their paths from that folder. Node cannot
// list them without running the script.
func nodeImports(script, code string) map[string]string {
	dir, found := filepath.Dir(script), map[string]string{}
	var visit func(from, code string)
	visit = func(from, code string) {
		for _, path := range nodeCandidates(from, code) {
			_, known := found[path]
			if known || !filepath.IsLocal(path) || path == filepath.Base(script) || len(found) == mostImports {
				continue
			}
			if imported, err := readSource(filepath.Join(dir, path)); err == nil {
				found[path] = imported
				visit(path, imported)
			}
		}
	}
	visit(filepath.Base(script), code)
	return found
}

// nodeCandidates lists every file that the imports of one file could mean.
func nodeCandidates(from, code string) (paths []string) {
	for _, match := range nodeImport.FindAllStringSubmatch(code, -1) {
		for _, suffix := range []string{"", ".js", ".json", "/index.js"} {
			paths = append(paths, filepath.Join(filepath.Dir(from), match[1]+suffix))
		}
	}
	return paths
}
