package main

import (
	"github.com/spf13/cobra"

	"rvf/framework/host/config"
)

// flagSet declares flags whose values stay text, for the configuration to check as it checks a file's.
type flagSet struct{ cmd *cobra.Command }

func (s flagSet) one(name, help string, choices ...string) {
	var byDefault string
	for _, setting := range config.Settings() {
		if setting.Flag == name {
			byDefault = setting.Default
		}
	}
	s.cmd.Flags().String(name, byDefault, help)
	if choices != nil {
		_ = s.cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
	}
}

func (s flagSet) many(name, help string) {
	s.cmd.Flags().StringArray(name, nil, help+"; may be repeated")
}

// addNetworkFlags adds the flags of every command that reads networks.
func addNetworkFlags(cmd *cobra.Command) {
	set := flagSet{cmd}
	set.one("reader", "read every file with this `reader` (default by extension)")
	set.many("option", "a reader's option, as `NAME=VALUE` (weight=Duration, directed=true)")
	set.many("nodes", "a node `table`, as FILE or FILE:weight=COLUMN, for all the networks or once for each")
	set.one("aliases", "a `table` of aliases and the names they stand for, as FILE or FILE:sheet=NAME")
	set.one("match", "the `rule` for names: folded (case and separators are ignored) or exact", "folded", "exact")
	set.one("loops", "the `rule` for an edge from a node to itself: drop or keep", "drop", "keep")
	set.one("components", "the `components` to keep: all or largest", "all", "largest")
	set.one("node-weights", "the nodes' `weights`: strength or uniform", "strength", "uniform")
}

// addAnalysisFlags adds the flags of the commands that compare.
func addAnalysisFlags(cmd *cobra.Command) {
	set := flagSet{cmd}
	set.many("distance", "a `distance`, as commute, diffusive:t=5 or my.py (default hellinger, commute, diffusive)")
	set.one("permutations", "test r with `N` shuffles, or not at all for 0 (default 999 where that is quick)")
	set.one("replicates", "find intervals from `N` replicates, or none for 0 (default 100 where that is quick)")
	set.one("seed", "the `seed` of the tests and the replicates")
	set.one("dimensions", "the `number` of axes of a map")
	set.one("details", "the `pairs` that keep the detail for each node: auto, all or none", "auto", "all", "none")
	set.one("versions", "a `table` with a row of traits for each network")
	set.many("test", "test whether this `trait` explains the differences between the networks")
	set.one("cache", "keep the checked distances in this `folder`, so that a later run resumes")
	set.one("jobs", "use at most `N` cores (default all)")
	cmd.Flags().Bool("parts", false, "also compare each part (chapter, scene) of one version with each of the other")
}

// addReportFlags adds the flags of the commands that write reports.
func addReportFlags(cmd *cobra.Command) {
	set := flagSet{cmd}
	set.many("report", "write this `report`: html, csv, svg, pdf, latex or a plugin, as NAME or NAME:OPTION=VALUE")
	set.one("memory", "stay within this `size`, as 8GB (default what the machine has)")
}
