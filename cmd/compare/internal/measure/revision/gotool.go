package revision

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/run/fresh"
)

// A goTool runs the go command in the folder of a package.
type goTool struct {
	dir string
	env []string // on top of ours
}

func (g goTool) run(ctx context.Context, args ...string) (string, error) {
	cmd := command(ctx, g.dir, "go", args...)
	cmd.Env = append(cmd.Environ(), g.env...)
	return output(cmd)
}

// settings is a part of what go env says.
type settings struct {
	Module       string `json:"GOMOD"`
	Workspace    string `json:"GOWORK"`
	BuildCache   string `json:"GOCACHE"`
	ModuleCache  string `json:"GOMODCACHE"`
	Flags        string `json:"GOFLAGS"`
	Preprocessor string `json:"CGO_CPPFLAGS"`
}

func (g goTool) settings(ctx context.Context) (s settings, err error) {
	out, err := g.run(ctx, "env", "-json", "GOMOD", "GOWORK", "GOCACHE", "GOMODCACHE", "GOFLAGS", "CGO_CPPFLAGS")
	if err == nil {
		err = json.Unmarshal([]byte(out), &s)
	}
	return s, err
}

// testFlags returns the flags of GOFLAGS that decide what a benchmark does, as a test binary
// takes them. How long, how often and on how many cores it runs is decided by the comparison.
func (s settings) testFlags() (flags []string) {
	for word := range strings.FieldsSeq(s.Flags) {
		flag := strings.TrimPrefix(strings.TrimLeft(strings.Trim(word, `"'`), "-"), "test.")
		if name, _, _ := strings.Cut(flag, "="); name == "short" || name == "skip" || name == "benchmem" {
			flags = append(flags, "-test."+flag)
		}
	}
	return flags
}

// A goPackage is a part of what go list says.
type goPackage struct {
	Dir, ImportPath, Name string
	Standard              bool

	GoFiles, CgoFiles, CFiles, CXXFiles, MFiles, HFiles, FFiles, SFiles, SwigFiles, SwigCXXFiles, SysoFiles, EmbedFiles []string
}

// path is the import path. A package's copy for its tests is listed as "p [p.test]".
func (p goPackage) path() string {
	path, _, _ := strings.Cut(p.ImportPath, " ")
	return path
}

// files returns the paths of what the package is built from, as far as go knows.
func (p goPackage) files() (paths []string) {
	names := slices.Concat(p.GoFiles, p.CgoFiles, p.CFiles, p.CXXFiles, p.MFiles, p.HFiles, p.FFiles, p.SFiles, p.SwigFiles, p.SwigCXXFiles, p.SysoFiles, p.EmbedFiles)
	isTestMain := strings.HasSuffix(p.ImportPath, ".test") // go writes one for a library too
	if p.Name == "main" && !isTestMain {
		names = append(names, "default.pgo")
	}
	for _, name := range names {
		paths = append(paths, filepath.Join(p.Dir, name))
	}
	return paths
}

// packages lists what the tests are built from, less the standard library. Errors are left to the build.
func (g goTool) packages(ctx context.Context) (packages []goPackage, err error) {
	out, err := g.run(ctx, "list", "-e", "-deps", "-test", "-buildvcs=false", "-json", ".")
	if err != nil {
		return nil, err
	}
	for listing := json.NewDecoder(strings.NewReader(out)); listing.More(); {
		var p goPackage
		if err := listing.Decode(&p); err != nil {
			return nil, err
		}
		if !p.Standard {
			packages = append(packages, p)
		}
	}
	return packages, nil
}

// compile returns out, or "" if build constraints have left out every test.
//
// Go's cache does not see every file that C or assembly includes. So those packages
// get a definition that no other build has. They are then compiled anew, and are
// stored under keys that the user's own builds never ask for.
func (g goTool) compile(ctx context.Context, packages []goPackage, out string) (string, error) {
	s, err := g.settings(ctx)
	if err != nil {
		return "", err
	}
	unique := fresh.GateMacro + rand.Text()
	g.env = append(g.env, "CGO_CPPFLAGS="+s.Preprocessor+" -D"+unique)
	args := []string{"test", "-c", "-buildvcs=false", "-vet=off", "-o", out}
	if strings.Contains(s.Flags, "-asmflags") {
		// Ours would replace the user's, so this build starts from an empty cache instead.
		g.env = append(g.env, "GOCACHE="+out+"."+unique)
	} else {
		args = append(args, defineInAssembly(packages, unique)...)
	}
	if _, err := g.run(ctx, append(args, ".")...); err != nil || !exists(out) {
		return "", err
	}
	return out, nil
}

func defineInAssembly(packages []goPackage, name string) (flags []string) {
	for _, p := range packages {
		if len(p.SFiles) > 0 {
			flags = append(flags, fmt.Sprintf("-asmflags=%s=-D=%s", p.path(), name))
		}
	}
	return flags
}
