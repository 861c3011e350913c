package main

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"rvf/cmd/rvf/internal/progress"
	"rvf/framework/host/config"
	"rvf/framework/host/output"
	"rvf/framework/host/pluginhost"
	"rvf/framework/host/publish"
)

// storedFlags are those of the commands that report on stored results.
type storedFlags struct{ out, config string }

func (f *storedFlags) register(cmd *cobra.Command, outHelp string) {
	set := cmd.Flags()
	set.StringVar(&f.out, "out", "", outHelp)
	set.StringVar(&f.config, "config", "", "take the reports, and their plugins, from this configuration `file`")
	addReportFlags(cmd)
}

// configuration never comes from the result: a file that someone sent must not start their programs.
func (f *storedFlags) configuration(cmd *cobra.Command) (*config.Config, error) {
	return config.Source{File: f.config, Flags: cmd.Flags()}.Load()
}

func (a *app) reportCommand() *cobra.Command {
	var flags storedFlags
	cmd := &cobra.Command{
		Use:   "report RESULT",
		Short: "Write reports from a stored result, without computing again",
		Long: `Report writes reports (by default html and csv) from a result.json, or from the
folder that holds one. It needs none of the networks, and leaves the result and
its other reports as they are.`,
		Example: `  rvf report results/result.json --report pdf --report latex
  rvf report results --out article/figures --report svg`,
		Args: needArgs(1, 1, "one result.json, or its folder"),
		RunE: func(cmd *cobra.Command, args []string) error {
			cfg, err := flags.configuration(cmd)
			if err != nil {
				return err
			}
			if len(cfg.Reports) == 0 {
				return usagef("the configuration asks for no report; name one with --report")
			}
			host, err := pluginhost.New(builtins(), cfg, a.log)
			if err != nil {
				return err
			}
			defer host.Close()
			path := output.ResultPath(args[0])
			dir := cmp.Or(flags.out, filepath.Dir(path))
			line := progress.Start(a.stderr)
			target := publish.Target{Dir: dir, Config: cfg, Host: host, Progress: line.Report}
			files, err := target.Again(cmd.Context(), path)
			line.Stop()
			_, errPrint := fmt.Fprint(a.stdout, whereWritten(files))
			return errors.Join(err, errPrint)
		},
	}
	flags.register(cmd, "write to this `folder`, not beside the result")
	return cmd
}
