package build

import (
	"fmt"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
)

func buildGo(b *builder) ([]string, error) {
	compiler, source, err := b.prepare(tool{[]string{"go"}, "Go (Debian: golang-go)"}, "main.go", b.Code)
	if err != nil {
		return nil, err
	}
	if err := b.targetThisMachine(compiler); err != nil {
		return nil, err
	}
	argv := []string{b.binary("main")}
	b.Env = append(b.Env, "GO111MODULE=off")
	_, err = b.run(compiler, "build", "-buildmode=exe", "-o", argv[0], source)
	if !b.mayRetry(err) || isTestFile(b.original) {
		return argv, err
	}
	return argv, b.buildGoInPlace(compiler, argv[0])
}

// targetThisMachine overrides go env -w, which an empty variable would not.
func (b *builder) targetThisMachine(compiler string) error {
	b.Env = append(b.Env, "GOFLAGS=-buildvcs=false")
	out, err := b.probe(compiler, "env", "GOHOSTOS", "GOHOSTARCH")
	if err != nil {
		return err
	}
	host := strings.Fields(out)
	if len(host) < 2 {
		return fmt.Errorf("%s does not say which system it runs on", compiler)
	}
	host = host[len(host)-2:] // any warning comes first
	b.Env = append(b.Env, "GOOS="+host[0], "GOARCH="+host[1])
	return nil
}

// buildGoInPlace builds a source with the rest of its package, and within its module.
func (b *builder) buildGoInPlace(compiler, binary string) error {
	dir := filepath.Dir(b.original)
	helpers, err := b.goHelpers(compiler, dir)
	if err != nil {
		return err
	}
	files := append([]string{b.original}, helpers...)
	b.Env = append(b.Env, "GO111MODULE=on")
	b.rename("./", filepath.Dir(b.Name)+string(filepath.Separator)) // go names files from the folder that it works in
	b.rename("./"+filepath.Base(b.original), b.Name)
	if _, err := b.run(slices.Concat([]string{compiler, "-C", dir, "build", "-buildmode=exe", "-o", binary}, files)...); err != nil {
		return err
	}
	const eachFile = `{{if not .Standard}}{{range .GoFiles}}file {{$.Dir}}/{{.}}{{"\n"}}{{end}}{{end}}`
	listed, err := b.run(slices.Concat([]string{compiler, "-C", dir, "list", "-deps", "-f", eachFile}, files)...)
	for line := range strings.Lines(listed) {
		path, isFile := strings.CutPrefix(strings.TrimSpace(line), "file ")
		path = filepath.Clean(path)
		if isFile && path != b.original {
			b.Imports = append(b.Imports, path)
		}
	}
	return err
}

// goHelpers returns the files of package main that go would build on this system,
// and that are no programs themselves.
func (b *builder) goHelpers(compiler, dir string) (paths []string, err error) {
	const eachFile = `{{range .GoFiles}}{{.}}{{"\n"}}{{end}}{{range .CgoFiles}}{{.}}{{"\n"}}{{end}}`
	listed, err := b.run(compiler, "-C", dir, "list", "-e", "-f", eachFile, ".")
	if err != nil {
		return nil, err
	}
	names := strings.Split(listed, "\n")
	for _, helper := range b.librariesBeside() {
		clause, err := parser.ParseFile(token.NewFileSet(), helper.path, helper.code, parser.PackageClauseOnly)
		if err == nil && clause.Name.Name == "main" && slices.Contains(names, filepath.Base(helper.path)) {
			paths = append(paths, helper.path)
		}
	}
	return paths, nil
}
