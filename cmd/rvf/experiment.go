package main

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"time"

	"github.com/rs/zerolog"
	"github.com/spf13/cobra"

	"rvf/cmd/rvf/internal/progress"
	"rvf/framework/host/config"
	"rvf/framework/host/experiment"
	"rvf/framework/host/pluginhost"
	"rvf/framework/host/publish"
	"rvf/framework/linalg"
	"rvf/framework/result"
	"rvf/internal/english"
	"rvf/internal/suggest"
)

// experimentFlags are the flags of run and compare that are no settings of the configuration.
type experimentFlags struct {
	out  string
	pair []string
	json bool
}

func (f *experimentFlags) register(cmd *cobra.Command, outHelp string) {
	set := cmd.Flags()
	set.StringVar(&f.out, "out", "", outHelp)
	set.BoolVar(&f.json, "json", false, "print result.json in place of the summary")
	set.StringArrayVar(&f.pair, "pair", nil,
		"a network's `name`; given twice, compare only that pair, in full detail, and write only to --out")
	addNetworkFlags(cmd)
	addAnalysisFlags(cmd)
	addReportFlags(cmd)
}

// chosenPair returns the names that --pair gives, or none.
func (f *experimentFlags) chosenPair(cfg *config.Config) (pair [2]string, err error) {
	if len(f.pair) == 0 {
		return pair, nil
	}
	if len(f.pair) != 2 || f.pair[0] == f.pair[1] {
		return pair, usagef("--pair needs two different networks, as --pair book --pair film")
	}
	var names []string
	for _, network := range cfg.Networks {
		names = append(names, network.Name)
	}
	for _, name := range f.pair {
		if !slices.Contains(names, name) {
			return pair, usagef("--pair: no network is named %q; %s", name, suggest.Hint(name, names))
		}
	}
	return [2]string(f.pair), nil
}

func (a *app) experiment(
	cmd *cobra.Command, cfg *config.Config, flags experimentFlags, options experiment.Options,
) (err error) {
	options.Pair, err = flags.chosenPair(cfg)
	if err != nil {
		return err
	}
	if flags.out == "" {
		if cmd.Flags().Changed("report") {
			return usagef("--report needs --out, the folder to write to")
		}
		cfg.Reports = nil
	}
	linalg.Install()
	if cfg.Jobs > 0 {
		runtime.GOMAXPROCS(min(cfg.Jobs, runtime.NumCPU()))
	}
	ctx := cmd.Context()
	host, err := pluginhost.New(builtins(), cfg, a.log)
	if err != nil {
		return err
	}
	defer host.Close()
	line := progress.Start(a.stderr)
	defer line.Stop()
	target := publish.Target{Dir: flags.out, Config: cfg, Host: host, OnePair: flags.pair != nil, Progress: line.Report}
	if flags.out != "" {
		if err := target.Check(ctx, options.Shard); err != nil {
			return err
		}
	}

	options.Progress, options.Log = line.Report, a.log
	options.CacheHits = new(atomic.Int64)
	r, err := runUntilInterrupted(ctx, cfg, host, options)
	if err != nil {
		return err
	}
	failed := failureError(r.Failures) // the terminal gets them whole
	publish.Redact(r, cfg)
	var files []string
	// A run that compared nothing must not replace earlier results.
	if flags.out != "" && (len(r.Comparisons) > 0 || r.Shard != nil) {
		files, err = target.Write(ctx, r)
	}
	line.Stop()
	if ctx.Err() != nil {
		return err
	}
	if hits := int(options.CacheHits.Load()); hits > 0 {
		a.tell(zerolog.InfoLevel, "took %s from the cache in %s", english.Count(hits, "distance table"), cfg.Cache)
	}
	closing := whereWritten(files)
	if flags.out == "" {
		closing = "For a report with figures and tables, add --out FOLDER.\n"
	}
	return errors.Join(a.present(r, closing, flags.json), failed, err)
}

// runUntilInterrupted does not wait for a long numerical step after Ctrl-C, since the program is about to end.
func runUntilInterrupted(
	ctx context.Context, cfg *config.Config, host *pluginhost.Host, options experiment.Options,
) (*result.Result, error) {
	var r *result.Result
	done := make(chan error, 1)
	go func() {
		var err error
		r, err = experiment.Run(ctx, cfg, host, options)
		done <- err
	}()
	select {
	case err := <-done:
		return r, err
	case <-ctx.Done():
	}
	select {
	case <-done:
	case <-time.After(time.Second):
	}
	return nil, ctx.Err()
}

// needArgs accepts from least to most arguments.
func needArgs(least, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || len(args) > most {
			return fmt.Errorf("%s needs %s", cmd.Name(), what)
		}
		return nil
	}
}
