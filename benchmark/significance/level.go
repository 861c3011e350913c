package main

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/compare"
	"rvf/framework/sdk"
	"rvf/internal/parallel"
)

const level = 0.05

// How two versions of a story are related.
const (
	noCommunities     = "no communities"
	otherCommunities  = "other communities"
	sharedCommunities = "shared communities"
)

// How nodes are weighted, and how ties are drawn.
const (
	byStrength = "strength"
	byScenes   = "strength, ties from scenes"
	uniform    = "uniform"
	byMentions = "given, like prominence"
	byOther    = "given, unlike prominence"
)

var allWeights = []string{byStrength, byScenes, uniform, byMentions, byOther}

type setting struct {
	cast               int
	distance           sdk.Distance
	weights, relations string
}

func printLevels(pairs, permutations int, seed uint64) error {
	fmt.Printf("| Node weights | Distance | Cast | %s | %s | %s |\n|---|---|---|---|---|---|\n",
		noCommunities, otherCommunities, sharedCommunities)
	for _, weights := range allWeights {
		for _, distance := range allDistances {
			for _, cast := range []int{20, 35, 120} {
				fmt.Printf("| %s | %s | %d |", weights, distance.Info().Name, cast)
				for _, relations := range []string{noCommunities, otherCommunities, sharedCommunities} {
					rate, err := setting{cast, distance, weights, relations}.rejections(pairs, permutations, seed)
					if err != nil {
						return err
					}
					fmt.Printf(" %.1f%% |", 100*rate)
				}
				fmt.Println()
			}
		}
	}
	return nil
}

// rejections returns the share of pairs that the test calls significant.
func (s setting) rejections(pairs, permutations int, seed uint64) (float64, error) {
	significant, errs := make([]float64, pairs), make([]error, pairs)
	parallel.For(pairs, func(pair int) {
		random := rand.New(rand.NewPCG(seed, uint64(pair)))
		story := newPlot(s.cast, random)
		if s.relations == noCommunities {
			clear(story.community)
		}
		trait := story.fame
		if s.weights == byOther {
			trait = newPlot(s.cast, random).fame
		}
		options := compare.Options{
			LargestComponent: true,
			UniformWeights:   s.weights == uniform,
			Dimensions:       1,
			Permutations:     permutations,
			Seed:             random.Uint64(),
		}
		a, b := s.version(story, trait, random), s.version(story, trait, random)
		c, err := compare.Two(context.Background(), a, b, s.distance, options)
		errs[pair] = err
		if c.Relational.P <= level {
			significant[pair] = 1
		}
	})
	return floats.Sum(significant) / float64(pairs), errors.Join(errs...)
}

// version draws a network. Given node weights follow the trait, with log-normal noise.
func (s setting) version(story plot, trait []float64, random *rand.Rand) compare.Network {
	var moved float64
	if s.relations == otherCommunities {
		moved = 1
	}
	p := story.adapted(moved, random)
	if s.weights == byScenes {
		return p.play(3*s.cast, random)
	}
	n := p.counts(random)
	if s.weights == byMentions || s.weights == byOther {
		n.NodeWeights = map[string]float64{}
		for i, value := range trait {
			n.NodeWeights[character(i)] = value * math.Exp(0.3*random.NormFloat64())
		}
	}
	return n
}
