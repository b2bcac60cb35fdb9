package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/internal/faults"
	"github.com/yutdiff/yutdiff/internal/parallel"
	"github.com/yutdiff/yutdiff/internal/suite"
	"github.com/yutdiff/yutdiff/internal/text"
)

func (a *app) faultsCommand() *cobra.Command {
	var (
		family   string
		harmless bool
		jobs     int
		families []string
	)
	for _, f := range faults.Families {
		families = append(families, string(f))
	}
	cmd := &cobra.Command{
		Use:   "faults [ID]",
		Short: "List the known ways to get the rules wrong",
		Long: `List the named faults, with how many inputs expose each and the simplest that
does. Given an id, show that fault alone, with the play that goes wrong.

The families, likeliest first:
  ` + strings.Join(families, "\n  "),
		Example: `  compare faults
  compare faults finished-piece-passes
  compare faults --family missed-collision`,
		Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return faults.IDs(faults.In(faults.Named)), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 1:
				return a.showFault(args[0])
			case harmless:
				return a.listFaults(cmd.Context(), faults.Where(suite.Harmless), jobs)
			case !slices.Contains(families, family):
				return fmt.Errorf("no family is named %q: choose from %s", family, strings.Join(families, ", "))
			}
			return a.listFaults(cmd.Context(), faults.In(faults.Family(family)), jobs)
		},
	}
	cmd.Flags().StringVar(&family, "family", string(faults.Named), "list this `FAMILY`")
	cmd.Flags().BoolVar(&harmless, "harmless", false, "list the faults that change no answer")
	cmd.MarkFlagsMutuallyExclusive("family", "harmless")
	completeWith(cmd, "family", families)
	jobsFlag(cmd, &jobs)
	a.jsonFlag(cmd)
	a.boardFlag(cmd)
	return cmd
}

func (a *app) showFault(id string) error {
	found, err := faults.Lookup(id)
	if err == nil {
		a.out.Fault(faults.Expose(found[0]))
	}
	return err
}

func (a *app) listFaults(ctx context.Context, list []*faults.Fault, jobs int) error {
	exposures := make([]faults.Exposure, len(list))
	bar := a.startProgress(len(list))
	parallel.While(len(list), jobs, func(i int) bool {
		exposures[i] = faults.Expose(list[i])
		bar.set(i, fmt.Sprintf("solving fault %s of %s", text.Number(i+1), text.Number(len(list))))
		return ctx.Err() == nil
	})
	bar.end()
	if ctx.Err() == nil {
		a.out.Faults(exposures)
	}
	return ctx.Err()
}
