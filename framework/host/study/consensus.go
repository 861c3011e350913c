package study

import (
	"gonum.org/v1/gonum/floats"

	"rvf/framework/core/corpus"
	"rvf/framework/result"
)

// mostEffectNodes bounds the nodes that are listed for a test.
const mostEffectNodes = 500

// describeConsensus leaves each version's likeness to Complete.
func describeConsensus(blend *corpus.Blend, nodes *union, networks []string) result.Consensus {
	c := result.Consensus{Networks: networks, RV: []result.Number{}}
	variation := blend.Variation()
	var points [][2]float64
	points, c.Explained = blend.Plane()
	for _, i := range falling(variation, func(i int) bool { return blend.Presence[i] > 0 }) {
		c.Nodes = append(c.Nodes, nodes.names[i])
		c.Variation = append(c.Variation, variation[i])
		c.Weights = append(c.Weights, blend.Weights[i]/float64(len(networks)))
		c.Presence = append(c.Presence, blend.Presence[i])
		c.Map = append(c.Map, points[i])
	}
	return c
}

// effectNodes takes each node's sum of squares for the effect, and in all.
func effectNodes(effect, total []float64, nodes *union) (list []result.NodeEffect) {
	sum := floats.Sum(effect)
	order := falling(effect, func(i int) bool { return effect[i] > 0 && total[i] > 0 })
	for _, i := range order[:min(len(order), mostEffectNodes)] {
		list = append(list, result.NodeEffect{
			Name: nodes.names[i], Share: effect[i] / sum, RSquared: min(1, effect[i]/total[i]),
		})
	}
	return list
}
