package main

import (
	"math"

	"github.com/spf13/cobra"

	"rvf/framework/host/config"
	"rvf/framework/host/experiment"
)

func (a *app) compareCommand() *cobra.Command {
	var flags experimentFlags
	cmd := &cobra.Command{
		Use:   "compare FILE FILE...",
		Short: "Compare network files, with no configuration",
		Long: `Compare is "rvf run" with the configuration taken from flags. It prints a
summary, and writes files only with --out.`,
		Example: `  rvf compare book.csv film.graphml
  rvf compare study.xlsx:sheet=Book study.xlsx:sheet=Film
  rvf compare season-*.csv --components largest --out results
  rvf compare a.csv b.csv --nodes a-nodes.csv --nodes b-nodes.csv
  rvf compare a.csv b.csv --distance diffusive:t=2 --option directed=true`,
		Args: needArgs(1, math.MaxInt, "two or more network files"),
		RunE: func(cmd *cobra.Command, files []string) error {
			cfg, err := config.Source{Networks: files, Flags: cmd.Flags()}.Load()
			if err != nil {
				return err
			}
			if len(cfg.Networks) < 2 {
				return usagef("compare needs two or more network files; for a configuration, use rvf run, " +
					"and for two sheets of a workbook, write FILE:sheet=NAME twice")
			}
			err = a.experiment(cmd, cfg, flags, experiment.Options{})
			return withCastSteps(cmd.Context(), err, cfg)
		},
	}
	flags.register(cmd, "write result.json and the reports to this `folder`")
	return cmd
}
