//go:build long && linux

package harness_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/internal/solvertest"
)

func TestLongTheCommandKeepsWhatDecidesTheResult(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	for name, code := range map[string]string{
		"consts.go": "package main\nconst answer = 7",
		"main.go":   `package main; import "github.com/yutdiff/yutdiff/harness"; func solve([]int) int { return answer }; func main() { println(harness.TestSolver(solve).Error()) }`,
		"a_test.go": `package main; import ("testing"; "github.com/yutdiff/yutdiff/harness")
			func TestA(t *testing.T) { harness.Test(t, harness.Solver{Name: "a/b 'c'", Solve: func(d []int) (int, error) { return solve(d), nil }}) }`,
		"other.go": "//go:build other\npackage main\nthis does not compile",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(code), 0o600))
	}
	run := func(line string) string {
		cmd := exec.Command("sh", "-c", line)
		cmd.Dir = dir
		out, _ := cmd.CombinedOutput() // each output is matched
		return string(out)
	}
	run("go mod init outside && go work init . '" + solvertest.Root() + "'")
	_, command, _ := strings.Cut(run("go test -tags other -cpu 3 -timeout 1h consts.go main.go a_test.go"), "to reproduce: ")
	command, _, _ = strings.Cut(command, "\n")
	assert.Regexp(t, `go test -tags other -count=1 -cpu 3 -timeout 1h0m0s -run .* consts.go main.go a_test.go$`, command)
	assert.Contains(t, run(command), "answered 7")

	// The binary knows how it was built, even when it is run without that setting.
	for _, line := range []string{"CGO_ENABLED=0 go test", "CGO_ENABLED=0 go test -c && ./outside.test"} {
		assert.Regexp(t, `to reproduce: .*CGO_ENABLED='0' .*go test`, run(line))
	}

	outsideATest := run("go run .")
	assert.Contains(t, outsideATest, "the dice: 1 1 1 1 1 1 1 1 1 1")
	assert.NotContains(t, outsideATest, "go test")
}
