//go:build long && linux && amd64

package main

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// A system runs a build for another platform, in a folder of its own.
type system struct {
	dir      string
	env      []string
	emulator string
	compare  string
}

func (s system) run(t *testing.T, wantStatus int, argv ...string) string {
	t.Helper()
	// A file and not a pipe, which Wine's server would inherit and hold open.
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	require.NoError(t, err)
	defer log.Close()
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = s.dir, append(os.Environ(), s.env...), log, log
	runErr := cmd.Run()
	out, err := os.ReadFile(log.Name())
	require.NoError(t, err)
	require.Equal(t, wantStatus, cmd.ProcessState.ExitCode(), "%v: %v\n%s", argv, runErr, out)
	return string(out)
}

func (s system) runCompare(t *testing.T, wantStatus int, args ...string) string {
	t.Helper()
	return s.run(t, wantStatus, append([]string{s.emulator, s.compare}, args...)...)
}

// sources writes a right program, and one for each other verdict, and returns their names.
func (s system) sources(t *testing.T) []string {
	t.Helper()
	right, err := os.ReadFile(filepath.Join(solvertest.Root(), "examples", "right.cpp"))
	require.NoError(t, err)
	programs := map[string]string{
		"right":    string(right),
		"wrong it": strings.Replace(string(right), "from == FINISH || ", "", 1),
		"busy":     "int main() { for (volatile int i;; i++); }",
		"sleeper":  "#include <unistd.h>\nint main() { sleep(600); }",
		"crash":    "int main() { *(volatile int *)0 = 1; }",
	}
	for name, code := range programs {
		require.NoError(t, os.WriteFile(filepath.Join(s.dir, name+".cpp"), []byte(code), 0o600))
	}
	return slices.Collect(maps.Keys(programs))
}

// testMainJobs checks each program that subject names, and returns the replay line of the wrong one.
func (s system) testMainJobs(t *testing.T, subject func(name string) []string) (replay string) {
	t.Helper()
	game := s.runCompare(t, 0, "1234123412")
	assert.Regexp(t, `(?m)^AGREE: \d+ solvers answered 190`, game)
	assert.NotContains(t, game, " 0.00 ns")
	assert.Contains(t, s.runCompare(t, 0, "table"), "f60ee382c644fd0d788841164887055146d3dd4c1b24993fedcef01227a12881")

	check := func(wantStatus int, name string, flags ...string) string {
		return s.runCompare(t, wantStatus, slices.Concat([]string{"check", "--no-history", "--time", "0"}, flags, subject(name))...)
	}
	assert.Regexp(t, `^AC `, check(0, "right"))
	assert.Regexp(t, `^TLE `, check(1, "busy", "--time-limit", "300ms"))
	assert.Regexp(t, `^TLE `, check(1, "sleeper", "--time-limit", "300ms"))
	assert.Regexp(t, `(?m)^RTE .* killed by`, check(1, "crash"))
	wrong := check(1, "wrong it", "--explain-time", "10m")
	assert.Contains(t, wrong, "(finished-piece-passes: this predicts")
	return regexp.MustCompile(`To replay: (.*)`).FindStringSubmatch(wrong)[1]
}

func newSystem(t *testing.T, target, emulator, binary string, env ...string) system {
	t.Helper()
	s := system{dir: t.TempDir(), emulator: emulator, env: env}
	s.compare = filepath.Join(s.dir, binary)
	s.run(t, 0, "env", target, "go", "build", "-C", solvertest.Root(), "-trimpath", "-o", s.compare, "./cmd/compare")
	return s
}

func TestLongTheArmBuildUnderQEMU(t *testing.T) {
	t.Parallel()
	solvertest.NeedTools(t, "qemu-aarch64", "g++")
	s := newSystem(t, "GOARCH=arm64", "qemu-aarch64", "compare")
	s.sources(t)
	s.testMainJobs(t, func(name string) []string { return []string{name + ".cpp"} })
}

// processPrng is the one function that Go needs and Wine 8 lacks.
const processPrng = `#include <windows.h>
BOOLEAN NTAPI SystemFunction036(PVOID, ULONG);
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE data, SIZE_T size) { return SystemFunction036(data, size); }`

// holdsOpen keeps a file open for some seconds, as an editor or a virus scanner does.
const holdsOpen = `#include <stdio.h>
#include <unistd.h>
int main(int, char **argv) { while (!fopen(argv[1], "r")) usleep(10000); sleep(5); }`

func TestLongTheWindowsBuildUnderWine(t *testing.T) {
	t.Parallel()
	const compiler = "x86_64-w64-mingw32-g++-posix"
	solvertest.NeedTools(t, "wine", "wineserver", compiler)
	prefix := t.TempDir()
	s := newSystem(t, "GOOS=windows", "wine", "compare.exe", "WINEPREFIX="+prefix, "WINEDEBUG=-all", "LANG=C.UTF-8", "WINEDLLOVERRIDES=mscoree,mshtml=;winedbg.exe=d")
	s.run(t, 0, "wineserver", "--persistent")
	t.Cleanup(func() { s.run(t, 0, "sh", "-c", "wineserver --kill; wineserver --wait") }) // it serves this prefix alone
	s.run(t, 0, "wine", "wineboot", "--init")
	require.NoError(t, os.WriteFile(filepath.Join(s.dir, "prng.c"), []byte(processPrng), 0o600))
	s.run(t, 0, compiler, "-x", "c", "-shared", "-o", filepath.Join(prefix, "drive_c", "windows", "system32", "bcryptprimitives.dll"), "prng.c", "-ladvapi32")
	require.NoError(t, os.WriteFile(filepath.Join(s.dir, "holder.cpp"), []byte(holdsOpen), 0o600))
	for _, name := range append(s.sources(t), "holder") {
		s.run(t, 0, compiler, "-O2", "-static", "-o", name+".exe", name+".cpp")
	}

	replay := s.testMainJobs(t, func(name string) []string { return []string{"--", `.\` + name + ".exe"} })
	assert.Regexp(t, `^compare\.exe check .* "\.\\wrong it\.exe"$`, replay)
	require.NoError(t, os.WriteFile(filepath.Join(s.dir, "replay.bat"), []byte(replay+"\r\n"), 0o600))
	assert.Contains(t, s.run(t, 1, "wine", "cmd", "/c", "replay.bat"), "(finished-piece-passes: this predicts")

	assert.Contains(t, s.run(t, 0, "sh", "-c", `wine holder.exe st/shard-1-of-10.json & wine compare.exe sweep --impl memo --state st --shard 1/10 && wait`), "AGREE")
	assert.Contains(t, s.runCompare(t, 1, "sweep", "--merge", "--state", "st"), "checked 976,562 of")
}
