package main

import (
	"cmp"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// version is set by the release script.
var version string

func (a *app) rootCommand() *cobra.Command {
	root := a.crossCheckCommand()
	root.Version = version
	if info, ok := debug.ReadBuildInfo(); ok {
		root.Version = cmp.Or(version, info.Main.Version, "(devel)")
	}
	root.SetVersionTemplate("compare (yutdiff) {{.Version}}\n")
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages", ".FlagUsagesWrapped 80"))
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SuggestionsMinimumDistance = 2
	root.PersistentFlags().Var(language{&a.out.Language}, "lang", "language of reports: en or ko (default: your locale on a terminal, else en)")
	completeWith(root, "lang", []string{"en", "ko"})
	root.SetFlagErrorFunc(explainFlagError)
	root.AddCommand(a.solveCommand(), a.checkCommand(), a.benchCommand(), a.sweepCommand(), a.tableCommand(), a.faultsCommand(), a.suiteCommand())
	return root
}

func explainFlagError(cmd *cobra.Command, err error) error {
	// To the flag parser, a negative die looks like a flag.
	if unknown, ok := errors.AsType[*pflag.NotExistError](err); ok {
		if letters := unknown.GetSpecifiedShortnames(); letters != "" && '0' <= letters[0] && letters[0] <= '9' {
			return fmt.Errorf("%q is not a die: dice are whole numbers from 1 to 5", "-"+letters)
		}
	}
	return fmt.Errorf("%w (see %s --help)", err, cmd.CommandPath())
}

func noArguments(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("%s takes no arguments, but got %q (see %[1]s --help)", cmd.CommandPath(), args[0])
	}
	return nil
}
