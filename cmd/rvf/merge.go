package main

import (
	"errors"
	"math"

	"github.com/spf13/cobra"

	"rvf/framework/host/pluginhost"
	"rvf/framework/host/publish"
	"rvf/framework/host/shard"
)

func (a *app) mergeCommand() *cobra.Command {
	var flags storedFlags
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "merge DIR... --out DIR",
		Short: "Join the shards of an experiment into one result",
		Long: `Merge joins the folders that "rvf run --shard I/N" wrote. It writes the
result.json that a single run would, and the reports that the experiment asked
for. A DIR may also be a folder that holds shard-I-of-N folders.`,
		Example: `  rvf merge parts/* --out results
  rvf merge results --out results`,
		Args: needArgs(1, math.MaxInt, "the folders of the shards"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if flags.out == "" {
				return usagef("merge needs --out, the folder to write to")
			}
			cfg, err := flags.configuration()
			if err != nil {
				return err
			}
			ctx := cmd.Context()
			r, reports, err := shard.Merge(ctx, args)
			if err != nil {
				return err
			}
			if len(r.Comparisons) == 0 { // as after a single run, earlier results stay
				return a.present(r, "", asJSON)
			}
			if len(flags.reports) > 0 || flags.config != "" {
				reports = cfg.Reports
			}
			host, err := pluginhost.New(builtins(), cfg, a.log)
			if err != nil {
				return err
			}
			defer host.Close()
			if err := publish.Check(ctx, host, reports, flags.out); errors.Is(err, pluginhost.ErrUnknown) && flags.config == "" {
				return errors.Join(err, errors.New("if the experiment's configuration declares that reporter, give it with --config"))
			} else if err != nil {
				return err
			}
			files, err := publish.Write(ctx, host, r, reports, flags.out)
			if ctx.Err() != nil {
				return err
			}
			return errors.Join(a.present(r, whereWritten(files), asJSON), err)
		},
	}
	flags.register(cmd, "write to this `folder`")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print result.json in place of the summary")
	return cmd
}
