package build

import (
	"context"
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
	if err == nil {
		return argv, b.listGoFiles(compiler, b.Dir(), []string{source})
	}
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
	if _, err := b.runIn(dir, slices.Concat([]string{compiler, "build", "-buildmode=exe", "-o", binary}, files)...); err != nil {
		return err
	}
	return b.listGoFiles(compiler, dir, files)
}

// goFiles is a template of go list. It prints a line for each file that a package is built from.
const goFiles = `{{if not .Standard}}{{$dir := .Dir}}
{{range .GoFiles}}file {{$dir}}/{{.}}
{{end}}{{range .EmbedFiles}}file {{$dir}}/{{.}}
{{end}}{{with .Module}}module {{.GoMod}}
{{end}}{{if or .CgoFiles .SFiles .SysoFiles}}native {{.ImportPath}}
{{end}}{{end}}`

func (b *builder) listGoFiles(compiler, dir string, files []string) error {
	listed, err := b.runIn(dir, slices.Concat([]string{compiler, "list", "-deps", "-f", goFiles}, files)...)
	var modules []string
	for line := range strings.Lines(listed) {
		kind, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		path := filepath.Clean(name)
		switch {
		case kind == "file" && path != b.original && !strings.HasPrefix(path, b.Temp):
			b.Imports = append(b.Imports, path)
		case kind == "module" && name != "":
			modules = append(modules, path)
		case kind == "native":
			b.unknown = "go cannot list what its C or assembly includes"
		}
	}
	b.listFiles = func(context.Context) ([]string, error) { return modules, nil }
	return err
}

// goHelpers returns the files of package main that go would build on this system,
// and that are no programs themselves.
func (b *builder) goHelpers(compiler, dir string) (paths []string, err error) {
	const eachFile = `{{range .GoFiles}}{{.}}{{"\n"}}{{end}}{{range .CgoFiles}}{{.}}{{"\n"}}{{end}}`
	listed, err := b.runIn(dir, compiler, "list", "-e", "-f", eachFile, ".")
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
