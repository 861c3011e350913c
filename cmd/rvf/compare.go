package main

import (
	"math"

	"github.com/spf13/cobra"

	"rvf/framework/host/config"
	"rvf/framework/host/experiment"
)

func (a *app) compareCommand() *cobra.Command {
	var flags experimentFlags
	var distances, readerOptions []string
	var reader string
	cfg := config.Default()
	cmd := &cobra.Command{
		Use:   "compare FILE FILE...",
		Short: "Compare network files, with no configuration",
		Long: `Compare is "rvf run" with the configuration taken from flags. It prints a
summary, and writes files only with --out.`,
		Example: `  rvf compare book.csv film.graphml
  rvf compare season-*.csv --components largest --out results
  rvf compare a.csv b.csv --distance diffusive:t=2 --option directed=true`,
		Args: needArgs(1, math.MaxInt, "two or more network files"),
		RunE: func(cmd *cobra.Command, files []string) error {
			options, err := config.ParseOptions(readerOptions)
			if err != nil {
				return usageError{err}
			}
			if len(distances) > 0 {
				if cfg.Distances, err = parseEach(distances, config.ParseDistance); err != nil {
					return err
				}
			}
			if err := cfg.AddFiles(files...); err != nil {
				return err
			}
			if len(cfg.Networks) < 2 {
				return usagef("compare needs two or more network files")
			}
			for i := range cfg.Networks {
				cfg.Networks[i].Reader, cfg.Networks[i].Options = reader, options
			}
			return a.experiment(cmd, cfg, flags, experiment.Options{})
		},
	}
	flags.register(cmd, "write result.json and the reports to this `folder`")
	set := cmd.Flags()
	set.StringArrayVar(&distances, "distance", nil, "a distance's `SPEC`, as commute or diffusive:t=5; may be repeated (default both)")
	set.StringVar(&reader, "reader", "", "read every file with this `reader` (default by extension)")
	set.StringArrayVar(&readerOptions, "option", nil, "a reader's option, as `NAME=VALUE`; may be repeated")
	set.StringVar(&cfg.AliasFile.Path, "aliases", "", "a `table` of aliases and the names they stand for")
	set.IntVar(&cfg.Dimensions, "dimensions", cfg.Dimensions, "the `number` of MDS axes")
	set.Uint64Var(&cfg.Seed, "seed", cfg.Seed, "the `seed` of the permutation test")
	choice := func(value *string, name, help string, choices ...string) {
		set.StringVar(value, name, *value, help)
		_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	}
	choice(&cfg.Components, "components", "keep all components, or the largest", "all", "largest")
	choice(&cfg.Match, "match", "match names folded (case and separators aside) or exact", "folded", "exact")
	choice(&cfg.NodeWeights, "node-weights", "weigh nodes by strength, or uniform", "strength", "uniform")
	return cmd
}
