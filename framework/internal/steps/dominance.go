package steps

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/core/kernel"
	"rvf/framework/graph"
	"rvf/framework/result"
)

// A node's say in RV is its share of ‖K‖².
const (
	// Nodes dominate where together they have more than dominantSay, more than
	// overweight times their weight, and more than overcount times their number's share.
	dominantSay = 1.0 / 3
	overweight  = 5
	overcount   = 2
	// "A few light nodes" are at most fewNodes, and have at most lightWeight together.
	fewNodes    = 10
	lightWeight = 0.05
)

// dominance finds light nodes that have much of the say, or returns nil.
func dominance(k *kernel.Kernel, g *graph.Graph) *result.Dominance {
	return cmp.Or(
		dominanceOf(result.Islands, islands(g), k, g.Names),
		dominanceOf(result.LightNodes, lightNodes(k), k, g.Names),
	)
}

func dominanceOf(kind string, nodes []int, k *kernel.Kernel, names []string) *result.Dominance {
	d := &result.Dominance{Kind: kind, Count: len(nodes)}
	for _, i := range nodes {
		d.Share += say(k, i)
		d.Weight += k.Weights[i]
	}
	headCount := float64(len(nodes)) / float64(len(names))
	if d.Share <= max(dominantSay, overweight*d.Weight, overcount*headCount) {
		return nil
	}
	slices.SortStableFunc(nodes, func(i, j int) int { return cmp.Compare(say(k, j), say(k, i)) })
	for _, i := range nodes[:min(namedNodes, len(nodes))] {
		d.Nodes = append(d.Nodes, names[i])
	}
	return d
}

func say(k *kernel.Kernel, node int) float64 { return k.RowSquares[node] / (k.Norm * k.Norm) }

// islands lists the nodes outside the heaviest component.
func islands(g *graph.Graph) (nodes []int) {
	labels, count := g.Components(false)
	weights := make([]float64, count)
	for i, label := range labels {
		weights[label] += g.Weights[i]
	}
	heaviest := int32(floats.MaxIdx(weights))
	for i, label := range labels {
		if label != heaviest {
			nodes = append(nodes, i)
		}
	}
	return nodes
}

// lightNodes lists the few nodes that have most say for their weight, among those that have a notable say.
func lightNodes(k *kernel.Kernel) (nodes []int) {
	const notableSay = dominantSay / fewNodes / 2
	for i := range k.Len() {
		if say(k, i) > notableSay {
			nodes = append(nodes, i)
		}
	}
	perWeight := func(i int) float64 { return say(k, i) / k.Weights[i] }
	slices.SortStableFunc(nodes, func(i, j int) int { return cmp.Compare(perWeight(j), perWeight(i)) })
	var weight float64
	for count, i := range nodes {
		weight += k.Weights[i]
		if weight > lightWeight || count == fewNodes {
			return nodes[:count]
		}
	}
	return nodes
}
