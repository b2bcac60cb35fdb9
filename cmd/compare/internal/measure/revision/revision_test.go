package revision_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure/revision"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// The test binary prints a word from each of a source, a generated source and a data file.
const repository = `
	git init -q
	echo 'module m' >go.mod
	echo generated.go >.gitignore
	echo "echo 'package m; const generated = \"old\"' >generated.go" >generate.sh
	echo 'package m; const source = "old"' >source.go
	mkdir testdata; printf old >testdata/word
	echo 'package m; import ("os"; "testing")
		func TestMain(*testing.M) { data, _ := os.ReadFile("testdata/word"); print(source, " ", generated, " ", string(data)) }' >m_test.go
	git add .
	git -c user.name=test -c user.email=test@example.com commit -qm first

	git mv source.go renamed.go
	echo 'package m; const source = "new"' >renamed.go
	echo 'package m; const generated = "new"' >generated.go
	printf new >testdata/word`

func run(t *testing.T, dir string, argv ...string) string {
	t.Helper()
	cmd := exec.Command(argv[0], argv[1:]...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", out)
	return strings.TrimSpace(string(out))
}

func newRepository(t *testing.T) string {
	t.Helper()
	solvertest.NeedTools(t, "sh", "git")
	dir := t.TempDir()
	run(t, dir, "sh", "-ec", repository)
	return dir
}

func TestEachSideHasItsOwnCodeAndDataAndTheRepositoryIsUntouched(t *testing.T) {
	dir := newRepository(t)
	state := func() string {
		index, err := os.ReadFile(dir + "/.git/index")
		require.NoError(t, err)
		return string(index) + run(t, dir, "git", "--no-optional-locks", "status", "--short", "--ignored")
	}
	before := state()

	t.Chdir(dir)
	sides, err := revision.Build(t.Context(), revision.Request{Revision: "HEAD", Package: dir, Setup: "sh generate.sh", Temp: t.TempDir()})
	require.NoError(t, err)
	old, tree := sides[0], sides[1]
	assert.Equal(t, "old old old", run(t, old.Dir, old.Path))
	assert.Equal(t, "new new new", run(t, tree.Dir, tree.Path))
	assert.Equal(t, run(t, dir, "git", "rev-parse", "--short", "HEAD"), old.Revision)
	assert.Equal(t, revision.Tree, tree.Revision)
	assert.Equal(t, before, state())
}

func TestAShallowCloneIsToldToFetchMore(t *testing.T) {
	dir, clone := newRepository(t), t.TempDir()
	_, err := revision.Build(t.Context(), revision.Request{Revision: "HEAD~1", Package: dir, Temp: t.TempDir()})
	require.ErrorContains(t, err, `"HEAD~1" is no revision`)
	assert.NotContains(t, err.Error(), "fetch")

	run(t, clone, "git", "clone", "-q", "--depth=1", "file://"+dir, ".")
	_, err = revision.Build(t.Context(), revision.Request{Revision: "HEAD~1", Package: clone, Temp: t.TempDir()})
	assert.ErrorContains(t, err, "fetch more")
}
