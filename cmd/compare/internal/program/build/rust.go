package build

import "regexp"

var rustUsesFiles = regexp.MustCompile(`\bmod\s+\w+\s*;|\binclude(_str|_bytes)?!`)

func buildRust(b *builder) ([]string, error) {
	compiler, source, err := b.prepare(tool{[]string{"rustc"}, "Rust (Debian: rustc)"}, "main.rs", b.Code)
	if err != nil {
		return nil, err
	}
	compile := func(source string) error {
		_, err := b.run(compiler, "-O", "--edition=2021", "-Awarnings", "--crate-name=main", "--emit=link,dep-info=modules", "-o", b.binary("main"), source)
		return err
	}
	err = compile(source)
	if b.mayRetry(err) && rustUsesFiles.MatchString(b.Code) {
		b.rename(b.original, b.Name)
		err = compile(b.original) // rustc finds a module by its path from the source
	}
	if err != nil {
		return nil, err
	}
	return []string{b.binary("main")}, b.readDependencies("modules")
}
