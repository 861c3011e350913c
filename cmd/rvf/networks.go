package main

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"rvf/cmd/rvf/internal/progress"
	"rvf/framework/host/config"
	"rvf/framework/host/load"
	"rvf/framework/host/output"
	"rvf/framework/host/pluginhost"
	iojson "rvf/plugins/io-json"
)

// configure takes either one configuration or network files, and lays the flags over it.
func configure(cmd *cobra.Command, args []string) (*config.Config, error) {
	source := config.Source{Networks: args, Flags: cmd.Flags()}
	if !cmd.Flags().Changed("reader") && slices.ContainsFunc(args, isConfiguration) {
		if len(args) > 1 {
			return nil, usagef("name either one configuration or network files")
		}
		source.File, source.Networks = args[0], nil
	}
	return source.Load()
}

func isConfiguration(path string) bool { return config.IsFile(path) && !iojson.IsNetwork(path) }

// readNetworks reads every network that the arguments name, and shows its progress.
func (a *app) readNetworks(cmd *cobra.Command, args []string) (*config.Config, []load.Loaded, error) {
	cfg, err := configure(cmd, args)
	if err != nil {
		return nil, nil, err
	}
	host, err := pluginhost.New(builtins(), cfg, a.log)
	if err != nil {
		return nil, nil, err
	}
	defer host.Close()
	line := progress.Start(a.stderr)
	defer line.Stop()
	loaded, err := load.AllReporting(cmd.Context(), cfg, host, line.Report)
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
