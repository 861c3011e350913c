package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"rvf/cmd/rvf/internal/catalog"
	"rvf/cmd/rvf/internal/scaffold"
	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/framework/host/script"
	"rvf/framework/sdk"
	"rvf/internal/plugincheck"
)

func (a *app) pluginCheckCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "check PLUGIN[:OPTION=VALUE,...] [FILE...]",
		Short: "Try a plugin on the cases that runs will bring",
		Long: `Try a distance on paths, stars, two nodes, directed, disconnected and large
networks: its matrix must be squared Euclidean, repeatable, and independent of
the nodes' order. The smallest network that fails is shown.

A reader reads each FILE twice, and must survive damaged files. A reporter
renders each FILE, a result.json, twice.
` + pluginArgument,
		Example: `  rvf plugin check chi2.py --needs connected
  rvf plugin check chi2 --config rvf.yaml
  rvf plugin check shortest-path:correction=lingoes
  rvf plugin check ./rvf-plugin-scenes play.scenes`,
		Args:              cobra.MinimumNArgs(1),
		ValidArgsFunction: completeBuiltins,
	}
	source, flags := newPluginSource(cmd), cmd.Flags()
	nodes := flags.Int("nodes", plugincheck.DefaultNodes, "nodes in the largest network, from 30 to 20000")
	flags.StringSliceVar(&source.script.Needs, "needs", nil, "what a script needs: connected, direction")
	flags.DurationVar(&source.script.Timeout, "timeout", 0,
		"the limit for each call of a plugin that is given as a file")
	flags.StringVar(&source.script.Exchange, "exchange", "", "the files that a script reads: csv (default), npy or mtx")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if *nodes < 30 || *nodes > 20000 || source.script.Timeout < 0 {
			return usagef("--nodes must be from 30 to 20000, and --timeout positive")
		}
		samples := args[1:]
		for i := range samples {
			samples[i] = config.Default().Resolve(samples[i])
		}
		return a.withPlugins(source, args[0], func(host *pluginhost.Host, use config.Distance) error {
			found, err := catalog.Find(cmd.Context(), host, use.Plugin)
			for _, p := range catalog.ForSamples(found, samples) {
				err = errors.Join(err, catalog.Check(cmd.Context(), a.stdout, p, use, samples, *nodes))
			}
			return err
		})
	}
	return cmd
}

func (a *app) pluginNewCommand() *cobra.Command {
	var p scaffold.Plugin
	var out string
	cmd := &cobra.Command{
		Use:     "new NAME",
		Short:   "Write a working plugin to start from, with a test and an experiment",
		Example: "  rvf plugin new chi2 --lang python\n  rvf plugin new scenes --kind reader --lang go",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			p.Name, p.Kind, p.Language = args[0], strings.ToLower(p.Kind), strings.ToLower(p.Language)
			if err := p.Validate(); err != nil {
				return usageError{err}
			}
			isNamesake := func(b sdk.Plugin) bool { return b.Info().Name == p.Name && sdk.Kind(b) == p.Kind }
			if slices.ContainsFunc(builtins(), isNamesake) {
				return usagef("a built-in %s is named %q; choose another name", p.Kind, p.Name)
			}
			dir := cmp.Or(out, p.Name)
			next, err := p.Write(dir)
			if err == nil {
				_, err = fmt.Fprintf(a.stdout, "Wrote the %s %q. In the folder %s, run:\n\n%s", p.Kind, p.Name,
					filepath.Clean(dir), next)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&p.Kind, "kind", "distance", "distance, reader or reporter")
	cmd.Flags().StringVar(&p.Language, "lang", "go", "go, python or r")
	cmd.Flags().StringVar(&p.Checkout, "checkout", "",
		"the `FOLDER` of rvf's source, for Go (default: where rvf was built)")
	cmd.Flags().StringVar(&out, "out", "", "the `FOLDER` to write (default: NAME)")
	return cmd
}

func (a *app) pluginReplayCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "replay FOLDER",
		Short: "Run a script again on an exchange that failed",
		Long: `Run a script again on an exchange that its keep_failed setting kept, and check its
matrix. The script has the terminal, so a debugger works. This runs the command
that the folder's replay.json names.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			err := script.Replay(cmd.Context(), args[0], os.Stdin, a.stderr)
			if err == nil {
				_, err = fmt.Fprintln(a.stdout, "The script's matrix passes the check.")
			}
			return err
		},
	}
}
