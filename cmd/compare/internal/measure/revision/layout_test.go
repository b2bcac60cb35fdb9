//go:build unix

package revision_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/measure/revision"
	"github.com/yutdiff/yutdiff/internal/solvertest"
)

// The long tests of the command try many more layouts, one at a time. Here one repository has several.
// Its test binary prints a number from each, which is 1 in the commit and 2 in the working tree, and then a 0 that both share.
const layouts = `
	commit() { git add -A; git -c user.name=test -c user.email=test@example.com commit -qm next; }
	library() { mkdir -p $1; echo "module example.com/$1" >$1/go.mod; echo "package $1; const N = 1" >$1/n.go; }
	library sub; (cd sub; git init -q; commit)
	mkdir repository; cd repository; git init -q; git -c protocol.file.allow=always submodule -q add ../sub sub
	library absolute; library member
	printf 'module m\ngo 1.21\nrequire (\nexample.com/sub v0.0.0\nexample.com/absolute v0.0.0\n)\n' >go.mod
	go mod edit -replace example.com/sub=./sub -replace example.com/absolute=$PWD/absolute
	printf 'go.work\nignored*\n' >.gitignore; go work init . $PWD/member
	mkdir -p asm/include; echo '#define N 1' >asm/include/n.h; printf 'package asm\nvar N int64\n' >asm/n.go
	printf '#include "include/n.h"\nDATA ·N(SB)/8, $N\nGLOBL ·N(SB), 16, $8\n' >asm/n.s
	printf 1 >tracked; printf 0 >../sibling; mkdir ignored; printf '#!/bin/sh\ncat ignored-link; cat ../sibling' >ignored/script; chmod +x ignored/script; ln -s $PWD/tracked ignored-link
	echo 'package m; import ("os/exec"; "testing"; "example.com/absolute"; "example.com/member"; "example.com/sub"; "m/asm")
		func TestMain(*testing.M) { linked, _ := exec.Command("ignored/script").Output(); print(sub.N, absolute.N, member.N, asm.N, string(linked)) }' >m_test.go
	commit; go build ./asm
	sed -i.old s/1/2/ sub/n.go absolute/n.go member/n.go asm/include/n.h tracked`

func TestEachSideHasItsOwnModulesHeadersAndLinks(t *testing.T) {
	solvertest.NeedTools(t, "sh", "git")
	top := t.TempDir()
	run(t, top, "sh", "-ec", layouts)
	t.Chdir(filepath.Join(top, "repository"))
	sides, err := revision.Build(t.Context(), revision.Request{Revision: "HEAD", Package: ".", Setup: "true", Temp: t.TempDir()})
	require.NoError(t, err)
	assert.Equal(t, "111110", run(t, sides[0].Dir, sides[0].Path))
	assert.Equal(t, "222220", run(t, sides[1].Dir, sides[1].Path))
}

// The repository is reached through a link, beside which lies a module that only an uncommitted replace names.
const besideALink = `
	mkdir -p real/repository way/lib; ln -s ../real/repository way/link
	echo 'module example.com/lib' >way/lib/go.mod; echo 'package lib; const N = 7' >way/lib/n.go
	cd way/link; git init -q; printf 'module m\ngo 1.21\nrequire example.com/lib v0.0.0\n' >go.mod
	echo 'package m; import ("testing"; "example.com/lib"); func TestMain(*testing.M) { print(lib.N) }' >m_test.go
	git add -A; git -c user.name=test -c user.email=test@example.com commit -qm first
	go mod edit -replace example.com/lib=../lib`

func TestTheCommitBorrowsAReplaceThatLeadsBesideALink(t *testing.T) {
	solvertest.NeedTools(t, "sh", "git")
	top, above := t.TempDir(), t.TempDir()
	run(t, top, "sh", "-ec", besideALink)
	run(t, above, "sh", "-ec", "go work init; mkdir temp") // this go.work is not meant for the copy
	t.Setenv("GOPROXY", "off")
	sides, err := revision.Build(t.Context(), revision.Request{Revision: "HEAD", Package: filepath.Join(top, "way", "link"), Temp: filepath.Join(above, "temp")})
	require.NoError(t, err)
	assert.Equal(t, "7", run(t, sides[0].Dir, sides[0].Path))
	assert.Contains(t, sides[0].Notes[0], "the replace lines that are not committed")
}

func TestEachSideHasItsOwnRepositoryAndTheUsersFlags(t *testing.T) {
	dir := newRepository(t)
	t.Chdir(dir)
	require.NoError(t, os.Rename(".git", "../elsewhere"))
	run(t, "..", "go", "work", "init", dir)
	t.Setenv("GIT_DIR", "../elsewhere")
	t.Setenv("GIT_WORK_TREE", ".")
	t.Setenv("GOFLAGS", "-short -count=9 --test.skip=Slow -benchmem")
	sides, err := revision.Build(t.Context(), revision.Request{Revision: "HEAD", Package: ".", Setup: "sh generate.sh", Temp: t.TempDir()})
	require.NoError(t, err)
	for _, side := range sides {
		assert.Equal(t, []string{"-test.short", "-test.skip=Slow", "-test.benchmem"}, side.Flags)
		git := exec.Command("git", "rev-parse", "--show-toplevel")
		git.Dir, git.Env = filepath.Join(side.Dir, "testdata"), side.Env
		top, err := git.Output()
		require.NoError(t, err)
		want, err := filepath.EvalSymlinks(side.Dir)
		require.NoError(t, err)
		assert.Equal(t, want+"\n", string(top))
	}
}

func TestARefusalNamesItsCauseAndTheWayOn(t *testing.T) {
	for name, tc := range map[string]struct{ script, setup, want string }{
		"ignored code": {":", "", `ignored then: generated.go\. Give --setup .* cp -R /\S+/FILE FILE `},
		"an ignored profile": {
			"sed -i.old 's/package m/package main/' *.go; echo 'func main() {}' >>renamed.go; echo default.pgo >>.gitignore; : >default.pgo", "",
			"ignored then: default.pgo, generated.go",
		},
		"a submodule that lacks the commit": {
			`git init -q sub; git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),sub; git -c user.name=a -c user.email=a@example.com commit -qm sub`,
			"true", "the submodule sub lacks the commit",
		},
		"a failing setup": {":", "echo no generator; exit 3", `--setup failed \(exit status 3\): no generator$`},
		"an idle setup":   {":", "true", `undefined: generated.* which its build does not get: generated.go\. `},
		"too much to copy": {
			"echo 'big*' >>.gitignore; mkdir big; dd of=big/a bs=1048576 seek=8192 count=0; dd of=big.bin bs=1048576 seek=3072 count=0", "true",
			`git ignores 11.0 GB .* are big \(8.00 GB\), \. \(3.00 GB\)\. .*git worktree add`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := newRepository(t)
			t.Chdir(dir)
			run(t, dir, "sh", "-ec", tc.script)
			_, err := revision.Build(t.Context(), revision.Request{Revision: "HEAD", Package: ".", Setup: tc.setup, Temp: t.TempDir()})
			require.Error(t, err)
			assert.Regexp(t, tc.want, err.Error())
		})
	}
}
