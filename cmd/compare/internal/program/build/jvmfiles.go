package build

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// compileJava runs javac on the source alone, or else with the files under root that it uses.
func (b *builder) compileJava(javac []string, root string) error {
	_, err := b.run(javac...)
	if !b.mayRetry(err) {
		return err
	}
	helpers, pathErr := b.filesOnSourcePath(javac, root)
	if pathErr != nil {
		return pathErr
	}
	err = b.compileWith(javac, helpers, err)
	if !b.mayRetry(err) {
		return err
	}
	// On its source path, javac looks for a class only in the file of that name.
	all := slices.Clone(helpers)
	for _, file := range b.filesUsed(outlineJava) {
		if !slices.Contains(all, file) {
			all = append(all, file)
		}
	}
	return b.compileWith(javac, all, err)
}

// compileWith compiles again with some helpers. If the last attempt had as many, it returns that one's error.
func (b *builder) compileWith(argv []string, helpers []sourceFile, last error) error {
	if len(helpers) == len(b.Imports) {
		return last
	}
	copies, err := b.placeHelpers(helpers)
	if err != nil {
		return err
	}
	b.Imports = nil
	b.use(helpers)
	_, err = b.run(slices.Concat(argv, copies)...)
	return err
}

// parsedFile is how javac -verbose names a file of its source path.
var parsedFile = regexp.MustCompile(`(?m)^\[parsing started \w+\[(.+)\]\]\r?$`)

// filesOnSourcePath asks javac which files under root the source needs. It stops
// at one that is not UTF-8, so it is asked again with a copy of that.
func (b *builder) filesOnSourcePath(javac []string, root string) (found []sourceFile, err error) {
	for {
		copies, err := b.placeHelpers(found)
		if err != nil {
			return nil, err
		}
		said, err := b.run(slices.Concat(javac, copies, []string{"-verbose", "-J-Dfile.encoding=UTF-8", "-implicit:none", "-sourcepath", root})...)
		for _, match := range parsedFile.FindAllStringSubmatch(said, -1) {
			path := filepath.Clean(strings.Replace(match[1], root+":", root+"/", 1))
			code, err := readSource(path)
			file := sourceFile{path, code}
			isUsers := err == nil && !strings.HasPrefix(path, b.Temp) && path != b.original
			if isUsers && !slices.Contains(found, file) {
				found = append(found, file)
			}
		}
		if !b.mayRetry(err) {
			return found, err
		}
		if len(found) == len(copies) {
			return found, nil
		}
	}
}

// filesUsed returns the files that declare what the source mentions and lacks,
// directly or through one another. They lie beside it, or in the folders of the packages that it names.
func (b *builder) filesUsed(outlineOf func(code string) outline) (used []sourceFile) {
	own := outlineOf(b.Code)
	root := packageRoot(filepath.Dir(b.original), own.pkg)
	declared := slices.Clone(own.declares)
	var visit func(dir string, o outline)
	visit = func(dir string, o outline) {
		isLacking := func(name string) bool { return o.mentions[name] && !slices.Contains(declared, name) }
		dirs := []string{dir}
		for _, pkg := range o.packages {
			dirs = append(dirs, filepath.Join(root, pkg))
		}
		for _, dir := range dirs {
			for _, file := range b.sourcesIn(dir) {
				other := outlineOf(file.code)
				if slices.ContainsFunc(other.offers(), isLacking) {
					used = append(used, file)
					declared = append(declared, other.declares...)
					visit(dir, other)
				}
			}
		}
	}
	visit(filepath.Dir(b.original), own)
	return used
}

// packageRoot returns the folder from which a package's name is its path, or dir if there is none.
func packageRoot(dir, pkg string) string {
	path := string(filepath.Separator) + filepath.FromSlash(strings.ReplaceAll(pkg, ".", "/"))
	if root, follows := strings.CutSuffix(dir, path); follows && pkg != "" {
		return root
	}
	return dir
}
