package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"rvf/cmd/rvf/internal/starter"
	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/internal/english"
)

func (a *app) initCommand() *cobra.Command {
	var out, cast string
	cmd := &cobra.Command{
		Use:   "init FILE...",
		Short: "Write a commented configuration for some files",
		Long: `Write a commented configuration for the files. rvf reads them, and sets what they
need: a node table where names are row numbers, an alias table, a cast list for a
story.`,
		Example: `  rvf init book.csv film.graphml
  rvf init novel.txt screenplay.txt --cast cast.csv`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(out))) && out != "-" {
				return usagef("rvf init writes YAML, so --out must end in .yaml")
			}
			cfg := config.Default()
			if err := cfg.AddFiles(args...); err != nil {
				return err
			}
			host, err := pluginhost.New(builtins(), cfg, a.log)
			if err != nil {
				return err
			}
			defer host.Close()
			plan, err := starter.New(cmd.Context(), cfg, host, cast)
			if err != nil {
				return err
			}
			if err := a.create(out, plan.YAML(out)); err != nil {
				return err
			}
			for _, choice := range plan.Choices {
				_, _ = fmt.Fprintln(a.stderr, "Note:", english.Printable(choice))
			}
			if len(plan.Obstacles) > 0 {
				return fmt.Errorf("the configuration is written (%s), but does not run yet:\n  %s",
					out, strings.Join(plan.Obstacles, "\n  "))
			}
			if out != "-" {
				_, err = fmt.Fprintf(a.stdout, "Wrote %s. Next: rvf run %[1]s\n", out)
			}
			return err
		},
	}
	cmd.Flags().StringVarP(&out, "out", "o", "rvf.yaml", "the file to create, or - for standard output")
	cmd.Flags().StringVar(&cast, "cast", "", "the cast list, for plain texts (default: cast.csv beside them)")
	return cmd
}
