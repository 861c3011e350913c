package main

import (
	"github.com/spf13/cobra"

	"rvf/framework/host/config"
	"rvf/framework/host/experiment"
	"rvf/framework/host/shard"
)

func (a *app) runCommand() *cobra.Command {
	var flags experimentFlags
	var share string
	cmd := &cobra.Command{
		Use:   "run CONFIG",
		Short: "Run the experiment that a configuration describes",
		Long: `Run reads a YAML, TOML or JSON configuration, compares its networks, prints a
summary, and writes result.json and the reports. "rvf init" drafts a configuration.

Flags override the file, and so do variables such as RVF_PERMUTATIONS.
A configuration that names a script or a plugin runs that program.`,
		Example: `  rvf run experiment.yaml
  rvf run experiment.yaml --pair book --pair film --out book-film
  rvf run experiment.yaml --shard 2/8 --out parts/2`,
		Args: needArgs(1, 1, "one configuration file"),
		ValidArgsFunction: cobra.FixedCompletions(
			[]string{"yaml", "yml", "toml", "json"}, cobra.ShellCompDirectiveFilterFileExt),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			var options experiment.Options
			if cmd.Flags().Changed("shard") {
				options.Shard, err = shard.Parse(share)
				if err != nil {
					return usageError{err}
				}
			}
			if options.Shard != nil && flags.pair != nil {
				return usagef("--pair and --shard each choose the pairs; give only one")
			}
			if config.IsFile(args[0]) && !isConfiguration(args[0]) {
				return usagef("%s is a network, not a configuration; use rvf compare", args[0])
			}
			cfg, err := config.Source{File: args[0], Flags: cmd.Flags()}.Load()
			if err != nil {
				return err
			}
			// One pair's result must not replace that of the whole experiment.
			if flags.out == "" && flags.pair == nil {
				flags.out = cfg.Resolve(cfg.Output)
				if options.Shard != nil {
					flags.out = shard.Folder(flags.out, *options.Shard)
				}
			}
			return a.experiment(cmd, cfg, flags, options)
		},
	}
	flags.register(cmd, "write to this `folder`, not the configuration's")
	cmd.Flags().StringVar(&share, "shard", "", "do share `I/N` of the pairs, counting from 1, for rvf merge to join")
	return cmd
}
