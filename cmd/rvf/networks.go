package main

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"rvf/framework/host/config"
	"rvf/framework/host/load"
	"rvf/framework/host/output"
	"rvf/framework/host/pluginhost"
)

// networkFlags say how to read the files that are named in place of a configuration.
type networkFlags struct {
	reader, nodes, aliases, match string
	options                       []string
}

func (f *networkFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.reader, "reader", "", "the reader, as csv, graphml, gexf or text (default: by the file's extension)")
	flags.StringArrayVar(&f.options, "option", nil, "a reader's option, as `NAME=VALUE` (weight=Duration, directed=true); may be repeated")
	flags.StringVar(&f.nodes, "nodes", "", "a node table, for a single file")
	flags.StringVar(&f.aliases, "aliases", "", "a table with the columns alias and name")
	flags.StringVar(&f.match, "match", "folded", "how names match: folded or exact")
}

// configure loads a configuration, or makes one from files and flags.
func (f *networkFlags) configure(cmd *cobra.Command, args []string) (*config.Config, error) {
	if len(args) == 1 && config.IsFile(args[0]) && f.reader == "" {
		for _, name := range []string{"option", "nodes", "aliases", "match"} {
			if cmd.Flags().Changed(name) {
				return nil, usagef("--%s is for network files; with a configuration, set it there", name)
			}
		}
		return config.Load(args[0])
	}
	if f.reader == "" && slices.ContainsFunc(args, config.IsFile) {
		return nil, usagef("name either one configuration or network files")
	}
	options, err := config.ParseOptions(f.options)
	if err != nil {
		return nil, usageError{err}
	}
	cfg := config.Default()
	cfg.AliasFile.Path, cfg.Match = f.aliases, f.match
	if err := cfg.AddFiles(args...); err != nil {
		return nil, err
	}
	for i := range cfg.Networks {
		cfg.Networks[i].Reader, cfg.Networks[i].Options = f.reader, options
	}
	if f.nodes != "" {
		if len(cfg.Networks) > 1 {
			return nil, usagef("--nodes is for a single file; for several, let rvf init write a configuration")
		}
		cfg.Networks[0].NodeFile.Path = f.nodes
	}
	if err := cfg.Validate(); err != nil {
		return nil, usageError{err}
	}
	return cfg, nil
}

func (a *app) loadNetworks(cmd *cobra.Command, flags *networkFlags, args []string) (*config.Config, []load.Loaded, error) {
	cfg, err := flags.configure(cmd, args)
	if err != nil {
		return nil, nil, err
	}
	host, err := pluginhost.New(builtins(), cfg, a.log)
	if err != nil {
		return nil, nil, err
	}
	defer host.Close()
	loaded, err := load.All(cmd.Context(), cfg, host)
	return cfg, loaded, err
}

// create writes a file that does not exist yet, or standard output for "-".
func (a *app) create(path string, content []byte) error {
	write := func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}
	if path == "-" {
		return write(a.stdout)
	}
	return output.CreateNew(path, write)
}
