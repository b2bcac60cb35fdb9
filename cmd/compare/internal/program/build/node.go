package build

import (
	"cmp"
	_ "embed" // for judge.js
	"fmt"
	"maps"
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
	source, err := b.placeScript("__main__" + strings.ToLower(filepath.Ext(b.Name)))
	if err != nil {
		return nil, err
	}
	if err := b.placeImports(nodeImports(b.original, b.Code)); err != nil {
		return nil, err
	}
	// Node decides how to load a file by the nearest package.json above it.
	b.Scripts["package.json"] = cmp.Or(b.Scripts["package.json"], "{}")
	if err := WriteUnder(b.Dir(), "package.json", b.Scripts["package.json"]); err != nil {
		return nil, err
	}
	if err := b.checkSyntax(node, source); err != nil {
		return nil, err
	}
	preload := filepath.Join(b.Temp, "judge.cjs")
	if err := cmp.Or(b.findNodePackages(node), b.keepNodesOutput(), os.WriteFile(preload, judgeJS, 0o600)); err != nil {
		return nil, err
	}
	const judgesStackKB = 65536
	stackKB := min(judgesStackKB, proc.UsableStack(b.StackSize())>>10*3/4)
	argv := []string{node, fmt.Sprint("--stack-size=", stackKB), "--require", preload}
	return append(argv, source), b.tryPreloads(argv...)
}

// tryPreloads runs Node on nothing but our own files, so that no fault of theirs is taken for the program's.
func (b *builder) tryPreloads(argv ...string) error {
	if _, err := b.probe(slices.Concat(argv, []string{"--eval", "0"})...); err != nil {
		return fmt.Errorf("this Node cannot load what compare gives to every program, which needs Node 12 or later: %w", err)
	}
	return nil
}

//go:embed judge.js
var judgeJS []byte

// checkSyntax makes up for node --check, which passes any .js file that it takes for a module.
func (b *builder) checkSyntax(node, source string) (err error) {
	if _, err := b.run(node, "--check", source); err != nil || filepath.Ext(source) != ".js" {
		return err
	}
	for _, name := range []string{"__main__.cjs", "__main__.mjs"} {
		source = filepath.Join(b.Dir(), name)
		b.rename(source, b.Name)
		if err := WriteUnder(b.Dir(), name, b.Code); err != nil {
			return err
		}
		if _, err = b.run(node, "--check", source); !b.mayRetry(err) {
			break
		}
	}
	return err
}

// keepNodesOutput makes any Node of the program wait for its output to be taken.
// Otherwise process.exit drops whatever a full pipe has refused.
func (a *Artifact) keepNodesOutput() error {
	options := ""
	if a.RunsFrom != nil { // a command keeps the user's settings
		options = os.Getenv("NODE_OPTIONS")
	}
	preload := filepath.Join(a.Temp, "blocking.cjs")
	a.Env = append(a.Env, fmt.Sprintf("NODE_OPTIONS=%s --require %q", options, filepath.ToSlash(preload)))
	return os.WriteFile(preload, []byte("var handle = process.stdout._handle; if (handle && handle.setBlocking) handle.setBlocking(true);"), 0o600)
}

// nodePackage matches the import of anything but a relative path.
var nodePackage = regexp.MustCompile(`\b(?:require\s*\(|import\s*\(?|from)\s*["']([\w@/][^"'\s]*)["']`)

// findNodePackages lets the copy require what is installed above the source, and names it.
func (b *builder) findNodePackages(node string) error {
	builtIn, err := b.probe(node, "--print", `require("module").builtinModules.join(" ")`)
	var names []string
	for _, match := range nodePackage.FindAllStringSubmatch(strings.Join(slices.Collect(maps.Values(b.Scripts)), "\n"), -1) {
		if !strings.HasPrefix(match[1], "node:") && !slices.Contains(strings.Fields(builtIn), match[1]) {
			name, _, _ := strings.Cut(match[1], "/")
			names = append(names, cmp.Or(name, match[1]))
		}
	}
	for _, name := range distinct(names) {
		b.unknown = "it imports " + name
		for dir := filepath.Dir(b.original); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			installed := filepath.Join(dir, "node_modules")
			if _, err := os.Stat(filepath.Join(installed, name)); err == nil {
				_ = os.Symlink(installed, filepath.Join(b.Temp, "node_modules")) // the first will do; without it the runs say what is missing
				b.noteNeeds(name)
				break
			}
		}
	}
	return err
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
	// A script may also read its board as data.
	for _, path := range namedFiles(code) {
		if filepath.Ext(path) == ".json" {
			paths = append(paths, filepath.Join(filepath.Dir(from), path))
		}
	}
	return paths
}
