package revision

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/yutdiff/yutdiff/cmd/compare/internal/program/proc"
	"github.com/yutdiff/yutdiff/internal/text"
)

// runSetup gives the user's command to the system's shell, in the copy's counterpart of the current folder.
func (c *checkout) runSetup(ctx context.Context) error {
	if c.Setup == "" {
		return nil
	}
	here := currentFolder()
	if !c.isInWorkingTree(here) || c.files.MkdirAll(nameOf(here), 0o777) != nil {
		return fmt.Errorf("--setup runs in the counterpart of the current folder, and the copy has none of %s: run compare in %s", here, c.root)
	}
	// The command may well run go, which must then find the copy's modules. It may also mend
	// what is wrong with them, so such errors are left to the build.
	if err := c.arrangeModules(ctx); errors.Is(err, errCannotCopy) {
		return err
	}
	if _, err := c.tool.packages(ctx); err != nil {
		c.dropVendor(ctx)
	}

	job := proc.Job{
		Argv: []string{"/bin/sh", "-c", c.Setup}, Dir: c.own(here), StderrToStdout: true, NoTerminal: true,
		Env:       repository{dir: c.own(here), isOther: true, env: c.tool.env}.environment(),
		TimeLimit: math.MaxInt64, MemoryLimit: math.MaxInt64, OutputLimit: 1 << 30,
	}
	// In a copied module that has no .git, git would otherwise find any repository that holds the temporary folder.
	job.Env = append(job.Env, "GIT_CEILING_DIRECTORIES="+c.files.Name())
	if runtime.GOOS == "windows" {
		// As an argument, the command would be quoted in a way that cmd.exe does not undo. In a file, it would need a code page.
		script := filepath.Join(c.Temp, "setup.cmd")
		if err := os.WriteFile(script, []byte("@%YUTDIFF_SETUP%\r\n"), 0o600); err != nil {
			return err
		}
		job.Argv, job.Env = []string{"cmd.exe", "/C", script}, append(job.Env, "YUTDIFF_SETUP="+c.Setup)
	}
	e, err := job.Run(ctx)
	if err != nil || e.State.Success() {
		return err
	}
	words := strings.Join(strings.Fields(string(e.Stdout)), " ")
	return fmt.Errorf("--setup failed (%v): %s", proc.DescribeEnd(e.State), text.Tail(words, 2000))
}

// idleCommand is a Setup that does nothing.
func idleCommand() string {
	if runtime.GOOS == "windows" {
		return "rem"
	}
	return "true"
}
