package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"rvf/cmd/rvf/internal/export"
)

func (a *app) exportCommand() *cobra.Command {
	var format, out string
	cmd := &cobra.Command{
		Use:   "export FILE... | CONFIG",
		Short: "Write the networks as they are compared, for Gephi, NetworkX or igraph",
		Long: `Write each network as it is compared: after aliases and filters, with the weights
of its nodes and edges. This includes networks that are made from texts and plays.
No existing file is replaced.`,
		Example: `  rvf export rvf.yaml --format gexf --out networks
  rvf export novel.txt --option cast=cast.csv --format csv --out networks`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			format = strings.ToLower(format)
			if !slices.Contains(export.Formats(), format) {
				return usagef("--format is one of %s, not %q", strings.Join(export.Formats(), ", "), format)
			}
			if out == "" || out == "-" {
				return usagef("name the folder to write to, as in --out networks")
			}
			cfg, loaded, err := a.readNetworks(cmd, args)
			if err != nil {
				return err
			}
			plan := export.NewPlan(cfg, format)
			var faults []error
			for _, l := range loaded {
				if l.Err == nil {
					l.Err = plan.Add(l.Network)
				}
				faults = append(faults, l.Err)
			}
			report, err := plan.Write(cmd.Context(), out)
			_, printErr := fmt.Fprint(a.stdout, report)
			return errors.Join(append(faults, err, printErr)...)
		},
	}
	addNetworkFlags(cmd)
	cmd.Flags().StringVar(&format, "format", "graphml", "graphml, gexf or csv")
	cmd.Flags().StringVarP(&out, "out", "o", "", "the folder to write to")
	return cmd
}
