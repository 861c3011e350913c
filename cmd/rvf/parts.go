package main

import (
	"math"

	"github.com/spf13/cobra"

	"rvf/framework/host/experiment"
)

func (a *app) partsCommand() *cobra.Command {
	var flags experimentFlags
	cmd := &cobra.Command{
		Use:   "parts FILE FILE... | CONFIG",
		Short: "Compare each chapter or scene of one version with each of another",
		Long: `Parts finds where two versions of a story differ. It compares each part of one
(a chapter, a scene or an episode) with each part of the other, and gives each
part's best match and the parts that have none. With --out, the reports also
have a heat map of the parts.

It is "rvf compare" or "rvf run" with --parts, and writes files only with --out.`,
		Example: `  rvf parts english.xml german.xml --aliases names.csv
  rvf parts novel.txt film.fountain --option cast=cast.csv --out results
  rvf parts gospels.yaml --pair Mark --pair Matthew`,
		Args: needArgs(1, math.MaxInt, "two or more network files, or one configuration"),
		RunE: func(cmd *cobra.Command, args []string) error {
			cfg, err := configure(cmd, args)
			if err != nil {
				return err
			}
			if len(cfg.Networks) < 2 {
				return usagef("parts needs two or more network files, or a configuration that lists them")
			}
			cfg.Parts = true
			return a.experiment(cmd, cfg, flags, experiment.Options{})
		},
	}
	flags.register(cmd, "write result.json and the reports to this `folder`")
	return cmd
}
