package main

import (
	"github.com/spf13/cobra"

	"github.com/yutdiff/yutdiff/internal/game"
)

func (a *app) tableCommand() *cobra.Command {
	var (
		file outputFile
		jobs int
	)
	cmd := &cobra.Command{
		Use:   "table",
		Short: "Compute the answers to all 9,765,625 inputs",
		Long: `Compute the answer to every ten-dice input, and print statistics and a histogram.
The file of --out holds a little-endian uint16 for each input, in lexicographic
order, with no header.`,
		Example: `  compare table
  compare table --out answers.bin`,
		Args: noArguments,
		RunE: func(*cobra.Command, []string) error {
			table := game.True.Table(jobs)
			encoded := table.Bytes()
			a.out.Table(table, encoded)
			return a.write(file, func() ([]byte, error) { return encoded, nil })
		},
	}
	cmd.Flags().Var(&file, "out", "also write the answers")
	jobsFlag(cmd, &jobs)
	a.jsonFlag(cmd)
	return cmd
}
