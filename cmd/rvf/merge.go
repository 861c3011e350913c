package main

import (
	"context"
	"errors"
	"math"

	"github.com/spf13/cobra"

	"rvf/cmd/rvf/internal/progress"
	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/framework/host/publish"
	"rvf/framework/host/shard"
	"rvf/framework/result"
	"rvf/internal/advice"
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
			return a.merge(cmd, args, flags, asJSON)
		},
	}
	flags.register(cmd, "write to this `folder`")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print result.json in place of the summary")
	return cmd
}

func (a *app) merge(cmd *cobra.Command, folders []string, flags storedFlags, asJSON bool) error {
	cfg, err := flags.configuration(cmd)
	if err != nil {
		return err
	}
	ctx := cmd.Context()
	line := progress.Start(a.stderr)
	defer line.Stop()
	line.Report("joining shards", 0, 0)
	r, reports, err := shard.Merge(ctx, folders)
	if err != nil {
		return err
	}
	if !cmd.Flags().Changed("report") && flags.config == "" {
		cfg.Reports = reports
	}
	var files []string
	if len(r.Comparisons) > 0 { // otherwise, as after a single run, earlier results stay
		files, err = a.publishMerged(ctx, r, cfg, flags, line)
		if len(files) == 0 {
			return err
		}
	}
	line.Stop()
	return errors.Join(a.present(r, whereWritten(files), asJSON), failureError(r.Failures), err)
}

func (a *app) publishMerged(
	ctx context.Context, r *result.Result, cfg *config.Config, flags storedFlags, line *progress.Line,
) ([]string, error) {
	host, err := pluginhost.New(builtins(), cfg, a.log)
	if err != nil {
		return nil, err
	}
	defer host.Close()
	target := publish.Target{Dir: flags.out, Config: cfg, Host: host, Progress: line.Report}
	err = target.Check(ctx, nil)
	if errors.Is(err, pluginhost.ErrUnknown) && flags.config == "" {
		return nil, advice.With(err, "if the experiment's configuration declares that reporter, give it with --config")
	} else if err != nil {
		return nil, err
	}
	return target.Write(ctx, r)
}
