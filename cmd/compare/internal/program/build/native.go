package build

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/lang"
	"github.com/yutdiff/yutdiff/internal/text"
)

func buildC(b *builder) ([]string, error) {
	n, err := b.native(tool{[]string{"gcc", "clang", "cc"}, "a C compiler (Debian: gcc)"}, "main.c")
	if err != nil {
		return nil, err
	}
	return n.compile("-std=gnu11")
}

func buildCpp(b *builder) ([]string, error) {
	n, err := b.native(tool{[]string{"g++", "clang++", "c++"}, "a C++ compiler (Debian: g++)"}, "main.cpp")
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

// standardHeaders is what GCC's bits/stdc++.h includes and a solution might use. Apple's compiler lacks that file.
const standardHeaders = "algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat charconv chrono cinttypes climits clocale " +
	"cmath compare complex concepts condition_variable csetjmp csignal cstdarg cstddef cstdint cstdio cstdlib cstring ctime cwchar cwctype " +
	"deque exception forward_list fstream functional future initializer_list iomanip ios iostream istream iterator limits list locale map " +
	"memory mutex new numbers numeric optional ostream queue random ranges ratio regex set span sstream stack stdexcept streambuf string " +
	"string_view thread tuple type_traits typeinfo unordered_map unordered_set utility valarray variant vector"

func (b *builder) fallbackDir() string { return filepath.Join(b.Dir(), "fallback") }

func (b *builder) writeFallbackHeaders() error {
	var all strings.Builder
	for header := range strings.FieldsSeq(standardHeaders) {
		fmt.Fprintf(&all, "#if __has_include(<%s>)\n#include <%[1]s>\n#endif\n", header)
	}
	for name, contents := range map[string]string{"pch.h": "", "stdafx.h": "", "bits/stdc++.h": all.String()} {
		if err := WriteUnder(b.fallbackDir(), name, contents); err != nil {
			return err
		}
	}
	return nil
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
		if helpers != nil || !undefinedName.MatchString(output) {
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
	n.Sanitized = func(ctx context.Context) ([]string, error) {
		n.ctx = ctx
		_, err := n.run(n.command(slices.Concat(flags, sanitizerFlags), sources, "-w", "-o", n.binary("sanitized"))...)
		return []string{n.binary("sanitized")}, err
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

// undefinedWarning matches the warnings of GCC and Clang that mean undefined behaviour, and not just poor style.
var undefinedWarning = regexp.MustCompile(`(?m)^(.+?:\d+):\d+: warning: (.*) \[-W(return-type|(?:sometimes-)?uninitialized|array-bounds|` +
	`aggressive-loop-optimizations|stringop-overflow|format|format-insufficient-args|sequence-point|unsequenced|return-local-addr|` +
	`return-stack-address|dangling-pointer|use-after-free|div-by-zero|division-by-zero|shift-count-\w+|infinite-recursion)(?:=\d*)?\]`)

// undefinedBehaviour picks the first few such warnings from a compiler's output.
func undefinedBehaviour(output string) (warnings []string) {
	const mostShown = 3
	for _, match := range undefinedWarning.FindAllStringSubmatch(output, -1) {
		warning := match[1] + ": " + text.Head(match[2], 200)
		isOnlyOldStyle := strings.Contains(match[2], "return type defaults") || strings.Contains(match[2], "main")
		if !isOnlyOldStyle && !slices.Contains(warnings, warning) && len(warnings) < mostShown {
			warnings = append(warnings, warning)
		}
	}
	return warnings
}

var makeWord = regexp.MustCompile(`(?:\\ |\S)+`)

// readDependencies takes the user's other files from the make rule that a compiler wrote.
func (b *builder) readDependencies(file string) error {
	rules, err := os.ReadFile(filepath.Join(b.Dir(), file))
	_, prerequisites, _ := strings.Cut(string(rules), ": ")
	prerequisites, _, _ = strings.Cut(prerequisites, "\n\n")
	unescape := strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$")
	for _, word := range makeWord.FindAllString(prerequisites, -1) {
		path := filepath.Clean(unescape.Replace(word))
		isUsers := filepath.IsAbs(path) && !strings.HasPrefix(path, b.Temp)
		if isUsers && path != b.original {
			b.Imports = append(b.Imports, path)
		}
	}
	return err
}

// Without optimization, a bad read is not optimized away and its line is exact.
var sanitizerFlags = []string{"-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"}
