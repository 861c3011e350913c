// Command significance measures, on simulated stories and through rvf's own
// library, how often the test errs and how often the intervals cover.
package main

import (
	"flag"
	"log"

	"rvf/framework/linalg"
	"rvf/framework/sdk"
	"rvf/plugins/commute"
	"rvf/plugins/diffusive"
	"rvf/plugins/hellinger"
)

var allDistances = []sdk.Distance{hellinger.Plugin{}, commute.Plugin{}, diffusive.Plugin{}}

func main() {
	pairs := flag.Int("pairs", 1000, "simulated pairs for each setting of the test; 0 skips it")
	permutations := flag.Int("permutations", 99, "shuffles for each test")
	stories := flag.Int("stories", 10, "simulated stories for each setting of the intervals; 0 skips them")
	tellings := flag.Int("tellings", 20, "times that each story's versions are drawn with intervals")
	replicates := flag.Int("replicates", 40, "replicates for each interval")
	seed := flag.Uint64("seed", 1, "seed of the simulation, which also draws the stories' shapes")
	flag.Parse()
	linalg.Install()
	if *pairs > 0 {
		if err := printLevels(*pairs, *permutations, *seed); err != nil {
			log.Fatal(err)
		}
	}
	if *stories > 0 {
		if err := printCoverage(effort{*stories, *tellings, *replicates}, *seed); err != nil {
			log.Fatal(err)
		}
	}
}
