package program

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
)

// Many solutions read a file on their author's machine. The dice are put
// wherever the source seems to look, so that its logic can still be checked.

const (
	inputFile = "input.txt"
	mostPaths = 32
	mostUps   = 16 // of "..", in one path
)

const literal = `(?:"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|` + "`[^`\n]*`)"

var (
	oneLiteral = regexp.MustCompile(literal)
	// joinedLiterals matches "a" alone, and "a", "b" or "a" + "b" or "a" / "b".
	joinedLiterals = regexp.MustCompile(literal + `(?:[ \t]*[,+/][ \t]*` + literal + `)*`)
	hasExtension   = regexp.MustCompile(`[^./\\ ]\.[A-Za-z]\w{0,4}$`)
	opensFile      = regexp.MustCompile(`(?:[oO]pen(?:_s)?|fstream(?:\s+\w+)?|File(?:Reader|InputStream)?|[rR]eadFile(?:Sync)?|read_to_string|Path|Paths?\.(?:get|of))\s*[({]\s*(?:&\w+\s*,\s*)?r?(` + literal + `)`)
	includeLine    = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include.*`)
	// computedFolder is the start of "/input.txt" or "${__dirname}/input.txt".
	computedFolder = regexp.MustCompile(`^(?:.*\})?[/\\]`)
	ownLocation    = regexp.MustCompile(`__dirname|__filename|__file__|import\.meta|sys\.(?:argv|path)\[0\]`)
)

func unquote(quoted string) string { return strings.ReplaceAll(quoted[1:len(quoted)-1], `\\`, `\`) }

// fixedPaths returns the relative paths that a source names, those that it plainly opens first.
func fixedPaths(code string) (paths []string) {
	add := func(path string) {
		isDevice := strings.HasPrefix(path, "/dev/")
		path = filepath.Clean(computedFolder.ReplaceAllString(path, ""))
		inside := filepath.Join(strings.Repeat("d/", mostUps), path)
		if filepath.IsLocal(inside) && !filepath.IsAbs(path) && !isDevice && !IsSource(path) && !slices.Contains([]string{".", ".."}, filepath.Base(path)) && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	code = includeLine.ReplaceAllString(code, "")
	for _, match := range opensFile.FindAllStringSubmatch(code, -1) {
		add(unquote(match[1]))
	}
	for _, joined := range joinedLiterals.FindAllString(code, -1) {
		var parts []string
		for _, quoted := range oneLiteral.FindAllString(joined, -1) {
			parts = append(parts, unquote(quoted))
			if hasExtension.MatchString(unquote(quoted)) {
				add(unquote(quoted))
				add(strings.Join(parts, "/"))
			}
		}
	}
	return paths[:min(len(paths), mostPaths)]
}

// withInputFile adds input.txt, which is always there in case its name is computed.
func withInputFile(paths []string) []string {
	if slices.Contains(paths, inputFile) {
		return paths
	}
	return append(paths, inputFile)
}

// furnish makes the folder of one run under root, deep enough that no ".." of a
// path leads out of root. It returns that folder and the command to run there.
func (p *Program) furnish(root string, s setup) (dir string, argv []string, err error) {
	depth := 0
	for _, path := range p.paths {
		depth = max(depth, strings.Count(path, ".."+string(filepath.Separator)))
	}
	dir, argv = filepath.Join(root, strings.Repeat("d/", depth)), s.argv
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", nil, err
	}
	// A script that looks beside itself needs a copy of its own in each run.
	if p.scripts != nil && ownLocation.MatchString(p.code) {
		for name, contents := range p.scripts {
			if err := writeUnder(dir, name, contents); err != nil {
				return "", nil, err
			}
		}
		argv = slices.Clone(argv)
		argv[len(argv)-1] = filepath.Join(dir, filepath.Base(argv[len(argv)-1]))
	}
	// The longest go first, since a short one may be the folder of a long one.
	for _, path := range slices.SortedFunc(slices.Values(s.paths), func(a, b string) int { return len(b) - len(a) }) {
		// Some literals are no paths at all, so only a full disk is an error.
		if err := writeUnder(dir, path, s.input); errors.Is(err, syscall.ENOSPC) {
			return "", nil, err
		}
	}
	return dir, argv, nil
}

// writtenFiles returns the start of each file under root that a run in dir has
// made or changed, by its path from dir.
func (p *Program) writtenFiles(root, dir, input string) map[string]string {
	const kept = 4096
	written := map[string]string{}
	_ = filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error { // what cannot be read is left out
		if err != nil || !entry.Type().IsRegular() {
			return nil
		}
		file, err := os.Open(path)
		if err != nil {
			return nil
		}
		defer file.Close()
		contents, _ := io.ReadAll(io.LimitReader(file, kept))
		name, _ := filepath.Rel(dir, path)
		_, isScript := p.scripts[name]
		if !isScript && string(contents) != input {
			written[name] = string(contents)
		}
		return nil
	})
	return written
}

func writeUnder(dir, name, contents string) error {
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(contents), 0o600)
}
