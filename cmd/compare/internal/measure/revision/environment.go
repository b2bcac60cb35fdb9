package revision

import (
	"os"
	"path/filepath"
	"strings"
)

// environment is that of the old side's runs. A path in the working tree
// would lead it to today's files, so such a path names the copy's instead.
func (c *checkout) environment() []string {
	const separator = string(os.PathListSeparator)
	env := repository{dir: c.tool.dir, isOther: true, env: c.tool.env}.environment()
	for i, variable := range env {
		name, value, _ := strings.Cut(variable, "=")
		entries := strings.Split(value, separator)
		for j, entry := range entries {
			entries[j] = c.ownIfThere(entry)
		}
		env[i] = name + "=" + strings.Join(entries, separator)
	}
	return env
}

// ownIfThere returns the copy's counterpart of a path in the working tree, if the copy has one. Any other text stays as it is.
func (c *checkout) ownIfThere(path string) string {
	if !filepath.IsAbs(path) {
		return path
	}
	// The path as written goes first, since a link on its way may have led elsewhere at the commit.
	for _, place := range []string{path, resolved(path)} {
		if c.isInWorkingTree(place) && exists(c.own(place)) {
			// A program may add a name to a closing slash.
			closingSlash := path[len(strings.TrimRight(path, `/\`)):]
			return c.own(place) + closingSlash
		}
	}
	return path
}
