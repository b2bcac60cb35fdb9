package build

import (
	"cmp"
	"path/filepath"
	"regexp"

	"github.com/yutdiff/yutdiff/internal/lang"
)

// codingLine would mislead Python about the copy, which is always UTF-8.
var codingLine = regexp.MustCompile(`\A((?:.*\n)??[ \t]*#.*?)coding[:=]`)

var (
	cpython = tool{[]string{"python3", "python", "py"}, "Python 3 (Debian: python3)"}
	pypy    = tool{[]string{"pypy3", "pypy"}, "PyPy 3 (Debian: pypy3)"}
)

func buildPython(b *builder) ([]string, error) {
	b.Env = append(b.Env, "PYTHONUTF8=1", "PYTHONDONTWRITEBYTECODE=1")
	source, err := b.placeScript("__main__.py")
	if err != nil {
		return nil, err
	}
	python, err := b.findPython()
	if err != nil {
		return nil, err
	}
	b.Tools = append(b.Tools, python)
	// Isolated, so that no file beside the source stands in for a module of the checker.
	if _, err := b.run(python, "-I", "-m", "py_compile", source); err != nil {
		return nil, err
	}
	imports, err := askPython(b.ctx, python, b.original, b.Code)
	if err != nil {
		return nil, err
	}
	for _, module := range imports.missing {
		b.noteNeeds(module)
		b.unknown = "it imports " + module
	}
	for _, path := range imports.shadows {
		b.Forgiven = append(b.Forgiven, lang.Say("%s beside the program has the name of a standard module. A judge has no such file, so the standard module was used.", filepath.ToSlash(path)))
	}
	return []string{python, source}, b.placeImports(imports.files)
}

var interpreterLine = regexp.MustCompile(`(?m)^interpreter 3 (.+?)\r?$`)

// findPython returns the first interpreter that starts. It asks each for its
// own path, because a version manager's shim can take longer than the program.
func (b *builder) findPython() (string, error) {
	t := cpython
	if b.Options.PyPy {
		t = pypy
	}
	candidates, firstErr := t.installed()
	for _, python := range candidates {
		out, err := b.probe(python, "-c", `import sys; sys.stdout.write("\ninterpreter %d %s\n" % (sys.version_info[0], sys.executable))`)
		if match := interpreterLine.FindStringSubmatch(out); match != nil {
			return match[1], nil
		}
		firstErr = cmp.Or(firstErr, err, lang.Error(lang.Say("%s is not Python 3: install %s", python, t.install)))
	}
	return "", firstErr
}
