package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"rvf/cmd/rvf/internal/inspect"
)

func (a *app) inspectCommand() *cobra.Command {
	var all bool
	cmd := &cobra.Command{
		Use:   "inspect FILE... | CONFIG",
		Short: "Show how networks are read, without comparing them",
		Long: `Show what rvf understands of each network: its columns, weight and direction, its
nodes, edges and components, and what was merged or dropped.`,
		Example: `  rvf inspect book.csv
  rvf inspect calls.csv --option weight=Duration --option directed=true
  rvf inspect novel.txt --reader text --option cast=cast.csv
  rvf inspect rvf.yaml`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			_, loaded, err := a.readNetworks(cmd, args)
			if err != nil {
				return err
			}
			var faults []error
			gap := ""
			for _, l := range loaded {
				faults = append(faults, l.Err)
				if l.Err != nil {
					continue
				}
				if _, err := fmt.Fprint(a.stdout, gap, inspect.Describe(l.Network, all)); err != nil {
					return err
				}
				gap = "\n"
			}
			return errors.Join(faults...)
		},
	}
	addNetworkFlags(cmd)
	cmd.Flags().BoolVar(&all, "all", false, "list every node")
	return cmd
}
