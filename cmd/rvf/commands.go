package main

import "github.com/spf13/cobra"

func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.runCommand(),
		a.compareCommand(),
		a.partsCommand(),
		a.initCommand(),
		a.inspectCommand(),
		a.matchCommand(),
		a.exportCommand(),
		a.mergeCommand(),
		a.reportCommand(),
		a.pluginCommand(),
		a.castCommand(),
		a.versionCommand(),
	}
}
