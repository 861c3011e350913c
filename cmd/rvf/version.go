package main

import (
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"rvf/framework/result"
	"rvf/framework/sdk"
)

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			_, err := fmt.Fprintf(a.stdout, "rvf %s (result format %d, %s, %s/%s)\n",
				sdk.Version, result.Format, runtime.Version(), runtime.GOOS, runtime.GOARCH)
			return err
		},
	}
}
