package main

import (
	"errors"

	"github.com/spf13/cobra"

	"rvf/cmd/rvf/internal/catalog"
	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/framework/sdk"
)

const pluginArgument = `
PLUGIN is a name, an executable (./rvf-plugin-mine) or a .py or .R file.`

func (a *app) pluginCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "plugin",
		Short: "List, describe, check and write distances, readers and reporters",
		Args:  cobra.NoArgs,
		RunE:  func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(a.pluginListCommand(), a.pluginDescribeCommand(), a.pluginCheckCommand(), a.pluginNewCommand(),
		a.pluginReplayCommand())
	return cmd
}

// pluginSource says where a plugin command looks for plugins.
type pluginSource struct {
	config string
	script config.Plugin // settings for a script that is given as a file
}

func newPluginSource(cmd *cobra.Command) *pluginSource {
	s := &pluginSource{}
	cmd.Flags().StringVarP(&s.config, "config", "c", "",
		"also take the plugins that this configuration `FILE` declares")
	return s
}

// withPlugins gives a host, and what target asks of it, to work.
func (a *app) withPlugins(
	s *pluginSource, target string, work func(*pluginhost.Host, config.Distance) error,
) (err error) {
	cfg := config.Default()
	if s.config != "" {
		if cfg, err = config.Load(s.config); err != nil {
			return err
		}
	}
	var use config.Distance
	if target != "" {
		if use, err = catalog.Target(cfg, target, s.script); err != nil {
			return usageError{err}
		}
	}
	host, err := pluginhost.New(builtins(), cfg, a.log)
	if err != nil {
		return err
	}
	defer host.Close()
	return work(host, use)
}

func (a *app) pluginListCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "list",
		Short: "List the plugins that rvf can find",
		Long:  "List the built-in plugins and each rvf-plugin-NAME on PATH, which is started to be asked.",
		Args:  cobra.NoArgs,
	}
	source, asJSON := newPluginSource(cmd), cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		return a.withPlugins(source, "", func(host *pluginhost.Host, _ config.Distance) error {
			entries, err := catalog.List(cmd.Context(), host)
			if *asJSON {
				return errors.Join(err, catalog.WriteJSON(a.stdout, entries))
			}
			return errors.Join(err, catalog.WriteList(a.stdout, entries))
		})
	}
	return cmd
}

func (a *app) pluginDescribeCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:               "describe PLUGIN",
		Short:             "Show a plugin's options, needs and hash",
		Long:              "Show what a plugin says of itself." + pluginArgument,
		Example:           "  rvf plugin describe diffusive",
		Args:              cobra.ExactArgs(1),
		ValidArgsFunction: completeBuiltins,
	}
	source, asJSON := newPluginSource(cmd), cmd.Flags().Bool("json", false, "print JSON")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		return a.withPlugins(source, args[0], func(host *pluginhost.Host, use config.Distance) error {
			found, err := catalog.Find(cmd.Context(), host, use.Plugin)
			if err != nil {
				return err
			}
			var entries []catalog.Entry
			for _, p := range found {
				entries = append(entries, catalog.NewEntry(p))
			}
			if *asJSON {
				return catalog.WriteJSON(a.stdout, entries)
			}
			return catalog.WriteDetails(a.stdout, entries)
		})
	}
	return cmd
}

func completeBuiltins(_ *cobra.Command, args []string, _ string) (names []string, _ cobra.ShellCompDirective) {
	for _, p := range builtins() {
		if len(args) == 0 && sdk.Kind(p) != "" {
			names = append(names, p.Info().Name)
		}
	}
	return names, cobra.ShellCompDirectiveDefault
}
