package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"rvf/cmd/rvf/internal/inspect"
	"rvf/cmd/rvf/internal/progress"
)

func (a *app) matchCommand() *cobra.Command {
	var out string
	var all bool
	cmd := &cobra.Command{
		Use:   "match FILE FILE... | CONFIG",
		Short: "Show shared and unshared nodes, and suggest which names are one",
		Long: `Show which nodes the networks share, and suggest partners for the others.

With --out, the suggestions are written as an alias table. Check it in a
spreadsheet: clear a name that is wrong, and fill in those that are missing.
A row without a name does nothing. Then give the table as aliases.`,
		Example: `  rvf match book.csv film.csv --out names.csv
  rvf match rvf.yaml`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			cfg, loaded, err := a.readNetworks(cmd, args)
			if err != nil {
				return err
			}
			line := progress.Start(a.stderr)
			line.Report("matching names", 0, 0)
			matching, err := inspect.Match(cmd.Context(), loaded)
			line.Stop()
			if err != nil {
				return err
			}
			next := "To get an alias table to edit, add --out names.csv."
			if out != "" {
				table, err := matching.Table(cfg)
				if err != nil {
					return err
				}
				if err := a.create(out, table); err != nil || out == "-" {
					return err
				}
				next = fmt.Sprintf("Wrote %s. Its name column holds the likely partners: clear any that is wrong,\n"+
					"and fill in the possible ones that are right.\n"+
					"Then add --aliases %[1]s to rvf compare, or \"aliases: %[1]s\" to a configuration.", out)
			}
			_, err = fmt.Fprintln(a.stdout, matching.Describe(all)+next)
			return err
		},
	}
	addNetworkFlags(cmd)
	cmd.Flags().StringVarP(&out, "out", "o", "", "the alias table to create, or - for standard output")
	cmd.Flags().BoolVar(&all, "all", false, "list every node and suggestion")
	return cmd
}
