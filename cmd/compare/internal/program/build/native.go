package build

import (
	"context"
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/yutdiff/yutdiff/internal/lang"
)

func buildC(b *builder) ([]string, error) {
	n, err := b.native(tool{[]string{"gcc", "clang", "cc"}, "GCC (Debian: gcc)"}, "main.c")
	if err != nil {
		return nil, err
	}
	return n.compile("-std=gnu11")
}

func buildCpp(b *builder) ([]string, error) {
	n, err := b.native(tool{[]string{"g++", "clang++", "c++"}, "GCC (Debian: g++)"}, "main.cpp")
	if err != nil {
		return nil, err
	}
	// The judge offers C++17 and C++20, and each refuses some programs that the other takes.
	const keepRemoved = "-D_LIBCPP_ENABLE_CXX17_REMOVED_FEATURES" // which GCC's library still has
	argv, err17 := n.compile("-std=gnu++17", keepRemoved)
	if !b.mayRetry(err17) {
		return argv, err17
	}
	argv, err20 := n.compile("-std=gnu++2a", keepRemoved) // older compilers know C++20 by no other name
	if err20 == nil {
		b.Forgiven = append(b.Forgiven, lang.Say("The program does not compile as C++17: choose C++20 when you submit."))
		return argv, nil
	}
	// The standard under which there are fewer errors is the one that it was written for.
	errors20 := len(errorLine.FindAllString(compilerWords(err20), -1))
	errors17 := len(errorLine.FindAllString(compilerWords(err17), -1))
	knowsCpp20 := !strings.Contains(compilerWords(err20), "-std=gnu++2a")
	if !b.mayRetry(err20) || (knowsCpp20 && errors20 < errors17) {
		return nil, err20
	}
	return nil, err17
}

// A nativeBuild is the build of a C or C++ program.
type nativeBuild struct {
	*builder
	compiler, source string
}

var precompiledHeader = regexp.MustCompile(`(?m)^\s*#\s*include\s*"(pch|stdafx)\.h"`)

func (b *builder) native(t tool, name string) (nativeBuild, error) {
	compiler, source, err := b.prepare(t, name, b.Code)
	if err != nil {
		return nativeBuild{}, err
	}
	if match := precompiledHeader.FindStringSubmatch(b.Code); match != nil {
		b.Forgiven = append(b.Forgiven, lang.Say("A judge has no %s.h: remove that #include before you submit.", match[1]))
	}
	return nativeBuild{b, compiler, source}, b.writeFallbackHeaders()
}

var (
	errorLine = regexp.MustCompile(`(?m)^.*\berror: .*$`)
	// An optionalError is one that a flag can turn off.
	optionalError = regexp.MustCompile(`(?m)^.*\berror: .*\[-W([\w+-]+)\]\r?$`)
	// These are errors to Clang or a newer GCC, and only warnings to the judge's.
	judgeAccepts  = regexp.MustCompile(`\[-W(implicit-\S+|int-conversion|incompatible-\S*pointer-types|return-\w+|register|reserved-user-defined-literal)\]|non-constant-expression`)
	undefinedName = regexp.MustCompile(`(?i)undefined (reference|symbol)`)
)

// compile builds with the judge's flags first. Then it forgives what it can, and notes what the judge will not.
func (n nativeBuild) compile(flags ...string) ([]string, error) {
	const mostAttempts = 4
	var (
		refusal string // the first error that was turned off, and that the judge has too
		helpers []sourceFile
		output  string
		err     error
	)
	sources := []string{n.source}
	for range mostAttempts {
		output, err = n.run(n.command(flags, sources, "-O2", "-Wall", "-MMD", "-MF", "headers", "-o", n.binary("main"))...)
		if !n.mayRetry(err) {
			break
		}
		if optional := optionalError.FindAllStringSubmatch(output, -1); optional != nil {
			for _, match := range optional {
				flags = append(flags, "-Wno-"+match[1])
				if refusal == "" && !judgeAccepts.MatchString(match[0]) {
					refusal = n.Names.Replace(strings.TrimSpace(match[0]))
				}
			}
			continue
		}
		if helpers != nil || !hasCMain(n.Code) || !undefinedName.MatchString(output) {
			break
		}
		helpers = n.librariesBeside()
		copies, placeErr := n.placeHelpers(helpers)
		if placeErr != nil {
			return nil, placeErr
		}
		if len(copies) == 0 {
			break
		}
		sources = slices.Concat(copies, []string{n.source}) // the list of headers is that of the last source
	}
	if err != nil {
		return nil, err
	}

	if refusal != "" {
		n.Forgiven = append(n.Forgiven, lang.Say("The program compiles only with an error turned off, which a judge does not do: %s", lang.Quote(refusal)))
	}
	n.Warnings = undefinedBehaviour(n.Names.Replace(output))
	var (
		once         sync.Once
		sanitizedErr error
	)
	n.Sanitized = func(ctx context.Context) ([]string, error) {
		once.Do(func() {
			n.ctx = ctx
			_, sanitizedErr = n.run(n.command(slices.Concat(flags, sanitizerFlags), sources, "-w", "-o", n.binary("sanitized"))...)
		})
		return []string{n.binary("sanitized")}, sanitizedErr
	}
	n.listFiles = func(ctx context.Context) ([]string, error) {
		n.ctx = ctx
		rules, err := n.run(n.command(flags, sources, "-w", "-M")...)
		return n.filesIn(rules), err
	}
	n.use(helpers)
	return []string{n.binary("main")}, n.readDependencies("headers")
}

func (n nativeBuild) command(flags, sources []string, more ...string) []string {
	search := []string{"-DONLINE_JUDGE", "-DBOJ", "-iquote", filepath.Dir(n.original), "-idirafter", n.fallbackDir()}
	// Warnings are asked for first, so that the flags that turn some off have the last word.
	argv := slices.Concat([]string{n.compiler}, more, flags, search, sources, []string{"-lm"})
	if runtime.GOOS == "windows" { // where the stack is fixed at link time
		argv = append(argv, fmt.Sprintf("-Wl,--stack,%d", n.StackSize()))
	}
	return argv
}

var sanitizerFlags = []string{
	"-fsanitize=address,undefined", "-fsanitize-recover=address",
	// Without optimization, a bad read is not optimized away and its line is exact.
	"-O0", "-g",
	// At -O0, libstdc++ 15 and later would abort at a bad index before the sanitizers see the access.
	// Its assertions are no substitute for them, since a harmless &v[v.size()] fails one too.
	"-D_GLIBCXX_NO_ASSERTIONS",
}
