package revision

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
)

// A settingGroup is some variables that may name paths, and what to do if one is in the working tree.
type settingGroup struct {
	names []string
	wayOn string
}

var (
	goSettings = settingGroup{[]string{"GOFLAGS"}, "give a path relative to the package's folder"}
	// Go compiles C in a folder of its own, so a relative path would not serve for these.
	cgoSettings = settingGroup{
		[]string{
			"CGO_CFLAGS", "CGO_CPPFLAGS", "CGO_CXXFLAGS", "CGO_FFLAGS", "CGO_LDFLAGS", "CC", "CXX", "FC", "PKG_CONFIG",
			"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH", "PKG_CONFIG_PATH",
		},
		"commit a #cgo line that names it by a path relative to ${SRCDIR}, or move it out of the working tree if it suits both sides",
	}
)

// refuseSettings returns an error if one of some settings would lead the old side into the working tree.
func (c *checkout) refuseSettings(ctx context.Context, group settingGroup) error {
	out, err := goTool{dir: c.dir}.run(ctx, append([]string{"env", "-json"}, group.names...)...)
	if err != nil {
		return err
	}
	var values map[string]string
	if err := json.Unmarshal([]byte(out), &values); err != nil {
		return err
	}
	for _, name := range group.names {
		for _, path := range pathsIn(cmp.Or(values[name], os.Getenv(name))) {
			if exists(path) && c.isInWorkingTree(resolved(path)) {
				return fmt.Errorf("%s names %s, so the old side would read today's files: %s", name, path, group.wayOn)
			}
		}
	}
	return nil
}

func (c *checkout) hasCgo(ctx context.Context) bool {
	packages, _ := c.tool.packages(ctx) // the build reports any error
	return slices.ContainsFunc(packages, func(p goPackage) bool { return len(p.CgoFiles)+len(p.SwigFiles)+len(p.SwigCXXFiles) > 0 })
}

var (
	// unreadFlag matches a flag whose path is only written to, or only cut from names.
	unreadFlag = regexp.MustCompile(`(trimpath|prefix-map|(cover|cpu|mem|block|mutex)profile|-outputdir|-trace|-o)=\S*`)
	// absolutePath matches a path that stands alone, or follows a flag such as -I or -isystem.
	absolutePath = regexp.MustCompile(`^(?:-[A-Z]|-i[a-z]+|@)? *((?:[A-Za-z]:)?[/\\].*)`)
)

// pathsIn returns what may be the absolute paths in a setting. A space may end one, or be a part of it.
func pathsIn(value string) (paths []string) {
	isSeparator := func(r rune) bool { return r == os.PathListSeparator || strings.ContainsRune(`"'=,`, r) }
	for _, part := range strings.FieldsFunc(unreadFlag.ReplaceAllString(value, ""), isSeparator) {
		for _, word := range append(strings.Fields(part), part) {
			if match := absolutePath.FindStringSubmatch(word); match != nil {
				paths = append(paths, match[1])
			}
		}
	}
	return paths
}
