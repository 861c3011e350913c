package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"runtime"

	"github.com/spf13/cobra"

	"rvf/cmd/rvf/internal/progress"
	"rvf/framework/host/config"
	"rvf/framework/host/experiment"
	"rvf/framework/host/pluginhost"
	"rvf/framework/host/publish"
	"rvf/framework/linalg"
)

// experimentFlags are those that run and compare share.
type experimentFlags struct {
	out, memory, cache             string
	reports                        []string
	jobs, permutations, replicates int
	json, parts                    bool
}

func (f *experimentFlags) register(cmd *cobra.Command, outHelp string) {
	set := cmd.Flags()
	set.StringVar(&f.out, "out", "", outHelp)
	set.BoolVar(&f.json, "json", false, "print result.json in place of the summary")
	set.StringArrayVar(&f.reports, "report", nil, "write this `report`: html, csv, svg, pdf, latex or a plugin; may be repeated")
	set.IntVar(&f.permutations, "permutations", 0, "test r with `N` shuffles, or not at all for 0 (default 999 where that is quick)")
	set.IntVar(&f.replicates, "replicates", 0, "find intervals from `N` replicates, or none for 0")
	set.BoolVar(&f.parts, "parts", false, "also compare each part of one version with each part of the other")
	set.IntVar(&f.jobs, "jobs", 0, "use at most `N` cores (default all)")
	set.StringVar(&f.memory, "memory", "", "stay within this `size`, as 8GB (default what the machine has)")
	set.StringVar(&f.cache, "cache", "", "keep kernels in this `folder`, so that a later run resumes")
}

// override lays the flags over a configuration.
func (f *experimentFlags) override(cmd *cobra.Command, cfg *config.Config) (err error) {
	changed := cmd.Flags().Changed
	if changed("permutations") {
		cfg.Permutations = &f.permutations
	}
	if changed("replicates") {
		cfg.Replicates = &f.replicates
	}
	if changed("parts") {
		cfg.Parts = f.parts
	}
	if changed("jobs") {
		cfg.Jobs = f.jobs
	}
	if changed("memory") {
		cfg.Memory, err = config.ParseMemory(f.memory)
	}
	if f.cache != "" && err == nil {
		cfg.Cache, err = filepath.Abs(f.cache)
	}
	if changed("report") && err == nil {
		cfg.Reports, err = parseEach(f.reports, config.ParseReport)
	}
	if f.out == "" {
		if cfg.Reports = nil; changed("report") {
			return usagef("--report needs --out, the folder to write to")
		}
	}
	if err = errors.Join(err, cfg.Validate()); err != nil {
		return usageError{err}
	}
	return nil
}

func (a *app) experiment(cmd *cobra.Command, cfg *config.Config, flags experimentFlags, options experiment.Options) error {
	if err := flags.override(cmd, cfg); err != nil {
		return err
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
	if flags.out != "" {
		if err := publish.Check(ctx, host, cfg.Reports, flags.out); err != nil {
			return err
		}
	}

	line := progress.Start(a.stderr)
	options.Progress, options.Log = line.Report, a.log
	r, err := experiment.Run(ctx, cfg, host, options)
	var files []string
	// A run that compared nothing must not replace earlier results.
	if err == nil && flags.out != "" && (len(r.Comparisons) > 0 || r.Shard != nil) {
		line.Report("writing reports", 0, 0)
		files, err = publish.Write(ctx, host, r, cfg.Reports, flags.out)
	}
	line.Stop()
	if r == nil || ctx.Err() != nil {
		return err
	}
	closing := whereWritten(files)
	if flags.out == "" {
		closing = "For a report with figures and tables, add --out FOLDER.\n"
	}
	return errors.Join(a.present(r, closing, flags.json), err)
}

func parseEach[T any](specs []string, parse func(string) (T, error)) ([]T, error) {
	values := make([]T, len(specs))
	for i, spec := range specs {
		var err error
		if values[i], err = parse(spec); err != nil {
			return nil, usageError{err}
		}
	}
	return values, nil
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
