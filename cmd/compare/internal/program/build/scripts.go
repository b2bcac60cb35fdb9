package build

import (
	"cmp"
	_ "embed" // the scripts that run beside a solution
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/proc"
)

// codingLine would mislead Python about the copy, which is always UTF-8.
var codingLine = regexp.MustCompile(`\A((?:.*\n)??[ \t]*#.*?)coding[:=]`)

func buildPython(b *builder) ([]string, error) {
	source, err := b.placeScript("__main__.py")
	if err != nil {
		return nil, err
	}
	b.Env = append(b.Env, "PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1")
	python, err := b.findPython()
	if err != nil {
		return nil, err
	}
	b.Tools = append(b.Tools, python)
	// Isolated, so that no file beside the source stands in for a module of the checker.
	if _, err := b.run(python, "-I", "-m", "py_compile", source); err != nil {
		return nil, err
	}
	b.notePythonModules(python)
	return []string{python, source}, nil
}

//go:embed modules.py
var listModules string

// notePythonModules names what the program imports that is neither its own nor standard.
func (b *builder) notePythonModules(python string) {
	argv := []string{python, "-I", "-c", listModules}
	own := map[string]bool{}
	for _, path := range slices.Sorted(maps.Keys(b.Scripts)) {
		top, _, _ := strings.Cut(filepath.ToSlash(path), "/")
		own[strings.TrimSuffix(top, ".py")] = true
		argv = append(argv, filepath.Join(b.Dir(), path))
	}
	listed, _ := b.run(argv...) // a file that does not parse will fail the runs
	for line := range strings.Lines(listed) {
		module, isModule := strings.CutPrefix(strings.TrimSpace(line), "module ")
		if isModule && !own[module] {
			own[module] = true
			b.noteNeeds(module)
		}
	}
}

var interpreterLine = regexp.MustCompile(`(?m)^interpreter 3 (.+?)\r?$`)

// findPython returns the first interpreter that starts. It asks each for its
// own path, because a version manager's shim can take longer than the program.
func (b *builder) findPython() (string, error) {
	t := tool{[]string{"python3", "python", "py"}, "Python 3 (Debian: python3)"}
	if b.Options.PyPy {
		t = tool{[]string{"pypy3", "pypy"}, "PyPy 3 (Debian: pypy3)"}
	}
	candidates, firstErr := t.installed()
	for _, python := range candidates {
		out, err := b.probe(python, "-c", `import sys; sys.stdout.write("\ninterpreter %d %s\n" % (sys.version_info[0], sys.executable))`)
		if match := interpreterLine.FindStringSubmatch(out); match != nil {
			return match[1], nil
		}
		firstErr = cmp.Or(firstErr, err, fmt.Errorf("%s is not Python 3: install %s", python, t.install))
	}
	return "", firstErr
}

func buildJavaScript(b *builder) ([]string, error) {
	node, err := b.find(tool{[]string{"node", "nodejs"}, "Node.js (Debian: nodejs)"})
	if err != nil {
		return nil, err
	}
	source, err := b.placeScript("__main__" + strings.ToLower(filepath.Ext(b.original)))
	if err != nil {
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

// placeScript copies the source, and the files beside it that it imports, into the build folder.
func (b *builder) placeScript(name string) (string, error) {
	b.Scripts = map[string]string{name: b.Code}
	for path, code := range importsOf(b.original, b.Code) {
		b.Scripts[path], b.Imports = code, append(b.Imports, filepath.Join(filepath.Dir(b.original), path))
	}
	for path, code := range b.Scripts {
		if filepath.Ext(path) == ".py" {
			b.Scripts[path] = codingLine.ReplaceAllString(code, "$1")
		}
		if err := WriteUnder(b.Dir(), path, b.Scripts[path]); err != nil {
			return "", err
		}
	}
	return b.place(name, b.Scripts[name])
}

var (
	pythonImport = regexp.MustCompile(`(?m)(?:^|[;:])[ \t]*(?:from[ \t]+(\S+)[ \t]+)?import[ \t]+(\([^)]*\)|[^\n#;]+)`)
	pythonName   = regexp.MustCompile(`[\p{L}\p{N}_.]+`)
	nodeImport   = regexp.MustCompile(`\b(?:require|import|from)\s*\(?\s*["'` + "`" + `](\.\.?/[^"'` + "`" + `\n]+)`)
)

// importsOf returns the files in or under a script's folder that it imports,
// directly or through one another, by their paths from that folder.
func importsOf(script, code string) map[string]string {
	const mostFiles = 200
	dir, found := filepath.Dir(script), map[string]string{}
	var visit func(from, code string)
	visit = func(from, code string) {
		for _, path := range importCandidates(from, code) {
			_, known := found[path]
			if known || !filepath.IsLocal(path) || path == filepath.Base(script) || len(found) == mostFiles {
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

// importCandidates lists every file that the imports of one file could mean.
func importCandidates(from, code string) (paths []string) {
	if !strings.EqualFold(filepath.Ext(from), ".py") {
		for _, match := range nodeImport.FindAllStringSubmatch(code, -1) {
			for _, suffix := range []string{"", ".js", ".json", "/index.js"} {
				paths = append(paths, filepath.Join(filepath.Dir(from), match[1]+suffix))
			}
		}
		return paths
	}
	for _, match := range pythonImport.FindAllStringSubmatch(code, -1) {
		for _, name := range pythonName.FindAllString(match[2], -1) {
			path := "."
			if strings.HasPrefix(match[1], ".") {
				path = filepath.Dir(from)
			}
			for part := range strings.FieldsFuncSeq(match[1]+"."+name, func(r rune) bool { return r == '.' }) {
				path = filepath.Join(path, part)
				paths = append(paths, path+".py", filepath.Join(path, "__init__.py"))
			}
		}
	}
	return paths
}
