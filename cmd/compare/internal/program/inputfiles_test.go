//go:build unix

package program_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/build"
	"github.com/yutdiff/yutdiff/internal/engine"
)

func TestAProgramFindsTheDiceAtAnyFixedRelativePath(t *testing.T) {
	const jsRead = `console.log(189 + Number(require("fs").readFileSync(PATH, "utf8")[0]))`
	for path, source := range map[string][2]string{
		"Text.txt":               {"a.c", cWith(`freopen("Text.txt", "r", stdin);`)},
		"../../input.txt":        {"a.c", cWith("\n#define IN \"../../input.txt\"\nfreopen(IN, \"r\", stdin);")},
		"src/baekjoon/input.txt": {"a.c", cWith(`freopen("./src/baekjoon/input.txt", "r", stdin);`)},
		"입력":                     {"a.c", cWith(`freopen("입력", "r", stdin);`)},
		"input.txt":              {"a.js", strings.Replace(jsRead, "PATH", `__dirname + "/input.txt"`, 1)},
		"input":                  {"a.js", strings.Replace(jsRead, "PATH", `require("path").join(__dirname, 'input')`, 1)},
		"../data/in.txt":         {"a.js", strings.Replace(jsRead, "PATH", `require("path").join(__dirname, "..", "data", "in.txt")`, 1)},
	} {
		t.Run(path, func(t *testing.T) {
			temp := filepath.Join(t.TempDir(), "a", "b")
			require.NoError(t, os.MkdirAll(temp, 0o700))
			t.Setenv("TMPDIR", temp)
			p := built(t, file(t, source[0], source[1]), build.Options{})
			assert.Equal(t, engine.Right, p.Solver(t.Context()).Run(sample).Outcome)
			assert.Contains(t, notesOf(t, p, false), "The program reads "+path+". It found the dice there, but a judge would not")
			require.NoError(t, p.Close())
			require.NoError(t, os.Remove(temp), "a file was left outside our folder")
			require.NoError(t, os.Remove(filepath.Dir(temp)), "a file was left outside our folder")
		})
	}
}

func TestAnAbsolutePathIsNamedButNeverWritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "in.txt")
	p := built(t, file(t, "a.c", cWith(`if (!freopen("`+path+`", "r", stdin)) return 0;`)), build.Options{})
	assert.Contains(t, notesOf(t, p, true), `opens the fixed file "`+path)
	assert.NoFileExists(t, path)
}

func TestAFileThatIsNeverOpenedIsNotBlamed(t *testing.T) {
	const open = `freopen("in.txt", "r", stdin);`
	unused := cWith("\n// " + open + "\n/* " + open + " */\n#ifndef ONLINE_JUDGE\n" + open + "\n#endif\nreturn 0;")
	assert.Empty(t, notesOf(t, built(t, file(t, "a.c", unused), build.Options{}), true))
}

func TestAProgramThatExpectsACountGetsANote(t *testing.T) {
	for _, script := range []string{`read n; read d rest; echo "#1 $((189 + d))"`, `for i in 1 2 3 4 5 6 7 8 9 10; do read d rest || exit 1; echo $((189 + d)); done`} {
		assert.Contains(t, notesOf(t, built(t, shell(script), build.Options{}), true), "expects a count of tests")
	}
	assert.Empty(t, notesOf(t, built(t, shell("echo 190"), build.Options{}), true))
}

func TestWhiteSpaceBeforeTheAnswerIsAcceptedWithANote(t *testing.T) {
	p := built(t, shell("echo; echo 190"), build.Options{})
	assert.Equal(t, engine.Right, p.Solver(t.Context()).Run(sample).Outcome)
	assert.Contains(t, notesOf(t, p, false), "white space before the answer")
}
