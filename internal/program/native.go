package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"github.com/yutdiff/yutdiff/internal/lang"
)

func buildC(b *build) ([]string, error) {
	// The judge's gcc only warns of these. Clang and newer gccs refuse them.
	return buildNative(b, tool{[]string{"gcc", "clang", "cc"}, "a C compiler (Debian: gcc)"}, "main.c", "-std=gnu11",
		"-Wno-implicit-function-declaration", "-Wno-implicit-int", "-Wno-int-conversion", "-Wno-incompatible-pointer-types", "-Wno-return-type")
}

func buildCpp(b *build) ([]string, error) {
	standard := func(flag string) ([]string, error) {
		return buildNative(b, tool{[]string{"g++", "clang++", "c++"}, "a C++ compiler (Debian: g++)"}, "main.cpp", flag,
			"-Wno-narrowing", "-Wno-register", "-Wno-reserved-user-defined-literal", "-D_LIBCPP_ENABLE_CXX17_REMOVED_FEATURES")
	}
	// The judge offers both, and each refuses some programs that the other takes.
	argv, err := standard("-std=gnu++17")
	if _, isCE := errors.AsType[*Failure](err); !isCE || b.gaveUp {
		return argv, err
	}
	b.notes = []lang.Phrase{lang.Say("The program does not compile as C++17: choose C++20 when you submit.")}
	return standard("-std=gnu++20")
}

var precompiledHeader = regexp.MustCompile(`(?m)^\s*#\s*include\s*"(pch|stdafx)\.h"`)

// standardHeaders is what GCC's bits/stdc++.h includes and a solution might use. Apple's compiler lacks that file.
const standardHeaders = "algorithm any array atomic bit bitset cassert cctype cerrno cfenv cfloat charconv chrono cinttypes climits clocale " +
	"cmath compare complex concepts condition_variable csetjmp csignal cstdarg cstddef cstdint cstdio cstdlib cstring ctime cwchar cwctype " +
	"deque exception forward_list fstream functional future initializer_list iomanip ios iostream istream iterator limits list locale map " +
	"memory mutex new numbers numeric optional ostream queue random ranges ratio regex set span sstream stack stdexcept streambuf string " +
	"string_view thread tuple type_traits typeinfo unordered_map unordered_set utility valarray variant vector"

func (b *build) writeFallbackHeaders() error {
	var all strings.Builder
	for header := range strings.FieldsSeq(standardHeaders) {
		fmt.Fprintf(&all, "#if __has_include(<%s>)\n#include <%[1]s>\n#endif\n", header)
	}
	fallback := filepath.Join(b.buildDir(), "fallback")
	return errors.Join(writeUnder(fallback, "pch.h", ""), writeUnder(fallback, "stdafx.h", ""), writeUnder(fallback, "bits/stdc++.h", all.String()))
}

func buildNative(b *build, t tool, name string, flags ...string) ([]string, error) {
	compiler, source, err := b.prepare(t, name, b.code)
	if err != nil {
		return nil, err
	}
	if err := b.writeFallbackHeaders(); err != nil {
		return nil, err
	}
	if match := precompiledHeader.FindStringSubmatch(b.code); match != nil {
		b.notes = append(b.notes, lang.Say("A judge has no %s.h: remove that #include before you submit.", match[1]))
	}
	argv := slices.Concat([]string{compiler}, flags, []string{
		"-DONLINE_JUDGE", "-DBOJ", "-w", "-iquote", filepath.Dir(b.original), "-idirafter", filepath.Join(b.buildDir(), "fallback"), source, "-lm",
	})
	if runtime.GOOS == "windows" { // where the stack is fixed at link time
		argv = append(argv, fmt.Sprintf("-Wl,--stack,%d", b.stackSize()))
	}
	b.sanitized = func(ctx context.Context) ([]string, error) {
		b.ctx = ctx
		_, err := b.run(slices.Concat(argv, sanitizerFlags, []string{"-o", b.binary("sanitized")})...)
		return []string{b.binary("sanitized")}, err
	}
	if _, err = b.run(slices.Concat(argv, []string{"-O2", "-MMD", "-MF", "headers", "-o", b.binary("main")})...); err != nil {
		return nil, err
	}
	return []string{b.binary("main")}, b.readHeaders()
}

var makeWord = regexp.MustCompile(`(?:\\ |\S)+`)

// readHeaders takes the user's headers from the make rule that the compiler wrote.
func (b *build) readHeaders() error {
	rule, err := os.ReadFile(filepath.Join(b.buildDir(), "headers"))
	_, prerequisites, _ := strings.Cut(string(rule), ": ")
	for _, word := range makeWord.FindAllString(prerequisites, -1) {
		path := filepath.Clean(strings.NewReplacer(`\ `, " ", `\#`, "#", "$$", "$").Replace(word))
		if filepath.IsAbs(path) && !strings.HasPrefix(path, b.temp) {
			b.imports = append(b.imports, path)
		}
	}
	return err
}
