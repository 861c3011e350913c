// Command significance measures the permutation test's false-positive rate and
// power on simulated stories, through rvf's own distances, kernel and test.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/core/kernel"
	"rvf/framework/core/rv"
	"rvf/framework/linalg"
	"rvf/framework/sdk"
	"rvf/internal/parallel"
	"rvf/plugins/commute"
	"rvf/plugins/diffusive"
)

const level = 0.05

type setting struct {
	cast               int
	distance           sdk.Distance
	weights, relations string
}

var (
	allWeights   = []string{byStrength, uniform, byMentions, byOther}
	allDistances = []sdk.Distance{commute.Plugin{}, diffusive.Plugin{}}
)

func main() {
	pairs := flag.Int("pairs", 2000, "simulated pairs for each setting")
	permutations := flag.Int("permutations", 199, "shuffles for each test")
	seed := flag.Uint64("seed", 1, "seed of the simulation")
	flag.Parse()
	linalg.Install()
	fmt.Printf("| Node weights | Distance | Cast | %s | %s | %s |\n|---|---|---|---|---|---|\n", noCommunities, otherCommunities, sharedCommunities)
	for _, weights := range allWeights {
		for _, distance := range allDistances {
			for _, cast := range []int{20, 35, 120} {
				fmt.Printf("| %s | %s | %d |", weights, distance.Info().Name, cast)
				for _, relations := range []string{noCommunities, otherCommunities, sharedCommunities} {
					rate, err := setting{cast, distance, weights, relations}.rejections(*pairs, *permutations, *seed)
					if err != nil {
						log.Fatal(err)
					}
					fmt.Printf(" %.1f%% |", 100*rate)
				}
				fmt.Println()
			}
		}
	}
}

// rejections returns the share of pairs that the test calls significant.
func (s setting) rejections(pairs, permutations int, seed uint64) (float64, error) {
	significant, errs := make([]float64, pairs), make([]error, pairs)
	parallel.For(pairs, func(pair int) {
		st := newStory(s, rand.New(rand.NewPCG(seed, uint64(pair))))
		a, errA := st.kernel()
		b, errB := st.kernel()
		if errs[pair] = errors.Join(errA, errB); errs[pair] != nil {
			return
		}
		if c := rv.Compare(a, b); !math.IsNaN(c.R) && c.Test(permutations, st.random).P <= level {
			significant[pair] = 1
		}
	})
	return floats.Sum(significant) / float64(pairs), errors.Join(errs...)
}

func (st *story) kernel() (*rv.Version, error) {
	g, ids := st.version()
	geometry, err := st.distance.Extract(context.Background(), g, sdk.Options{"t": 5.0, "normalize": true})
	if err != nil {
		return nil, err
	}
	k, err := kernel.New(geometry, g, "")
	if err != nil {
		return nil, err
	}
	strengths := g.Strengths()
	floats.Scale(1/floats.Sum(strengths), strengths)
	return rv.NewVersion(k, ids, strengths), nil
}
