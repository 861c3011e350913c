// Command traits measures how often the test of a trait finds an effect in simulated
// networks, through rvf's own Hellinger distance and PERMANOVA.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"math/rand/v2"

	"rvf/framework/core/corpus"
	"rvf/framework/core/kernel"
	"rvf/framework/core/rv"
	"rvf/framework/graph"
	"rvf/framework/sdk"
	"rvf/internal/parallel"
	"rvf/plugins/hellinger"
)

const level = 0.05

func main() {
	studies := flag.Int("studies", 1000, "simulated studies for each setting")
	permutations := flag.Int("permutations", 199, "shuffles for each test")
	seed := flag.Uint64("seed", 1, "seed of the simulation")
	flag.Parse()
	fmt.Printf("Share of %d studies with p ≤ %v\n", *studies, level)
	for _, s := range settings() {
		rate, err := s.rejections(*studies, *permutations, *seed)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%5.1f%%  %s\n", 100*rate, s.name)
	}
}

func (s setting) rejections(studies, permutations int, seed uint64) (rate float64, err error) {
	ps, errs := make([]float64, studies), make([]error, studies)
	parallel.For(studies, func(i int) {
		ps[i], errs[i] = s.test(permutations, rand.New(rand.NewPCG(seed, uint64(i))))
	})
	for _, p := range ps {
		if p <= level {
			rate += 1 / float64(studies)
		}
	}
	return rate, errors.Join(errs...)
}

// test simulates one study, and returns the p of its groups.
func (s setting) test(permutations int, random *rand.Rand) (float64, error) {
	people := s.simulate(random)
	table, err := tableOf(people.networks)
	if err != nil {
		return 0, err
	}
	var adjust [][]float64
	if s.adjust {
		adjust = append(adjust, people.ages)
	}
	blocks := [][]int{nil}
	for v := range subjects {
		if s.within && v > 0 && v%familySize == 0 {
			blocks = append(blocks, nil)
		}
		blocks[len(blocks)-1] = append(blocks[len(blocks)-1], v)
	}
	design := corpus.NewDesign(subjects, adjust, [][]float64{people.patient})
	return table.Permanova(design).P(blocks, permutations, random.Uint64()), nil
}

// tableOf compares networks of the same nodes.
func tableOf(networks []*graph.Graph) (corpus.Table, error) {
	var ids, members []int32
	for id := range int32(nodes) {
		ids = append(ids, id)
	}
	var versions []*rv.Version
	var pairs []corpus.Pair
	var scratch rv.Scratch
	for b, g := range networks {
		geometry, err := hellinger.Plugin{}.Extract(context.Background(), g, sdk.Options{"self": 0.3})
		if err != nil {
			return corpus.Table{}, err
		}
		k, err := kernel.New(geometry, g, "")
		if err != nil {
			return corpus.Table{}, err
		}
		version := rv.NewVersion(k, ids, g.Weights)
		for a, other := range versions {
			pairs = append(pairs, corpus.Pair{A: int32(a), B: int32(b), RV: scratch.Compare(other, version).RV})
		}
		versions, members = append(versions, version), append(members, int32(b))
	}
	table, _ := corpus.NewTable(members, pairs)
	return table, nil
}
