package experiment

import (
	"cmp"
	"slices"

	"rvf/framework/graph"
	"rvf/framework/result"
	"rvf/internal/parallel"
)

// A drawing keeps each node's heaviest edge, and the heaviest others up to
// drawnEdges or one a node: more would only blacken a picture.
const drawnEdges = 2000

// networkRecords describes the networks that were read, with a drawing of those in a detailed pair.
func (r *run) networkRecords() []result.Network {
	drawn := make([]bool, len(r.networks))
	for p := range r.detailed {
		drawn[p.A], drawn[p.B] = true, true
	}
	records := make([]result.Network, len(r.networks))
	parallel.For(len(records), func(i int) {
		if network := r.networks[i]; network != nil {
			if records[i] = network.Record; drawn[i] || r.detailed == nil {
				records[i].Drawing = draw(&network.Graph)
			}
		}
	})
	return slices.DeleteFunc(records, func(record result.Network) bool { return record.Name == "" })
}

func draw(g *graph.Graph) *result.Drawing {
	limit := max(drawnEdges, g.Len())
	var heaviest []int // of all edges, by index
	trim := func() {
		slices.SortFunc(heaviest, func(i, j int) int { return cmp.Or(cmp.Compare(g.Edges[j].Weight, g.Edges[i].Weight), i-j) })
		heaviest = heaviest[:min(limit, len(heaviest))]
	}
	own, ownWeight := make([]int, g.Len()), make([]float64, g.Len())
	var least float64
	for i, e := range g.Edges {
		if e.From == e.To {
			continue
		}
		if e.Weight > ownWeight[e.From] {
			own[e.From], ownWeight[e.From] = i, e.Weight
		}
		if e.Weight > ownWeight[e.To] {
			own[e.To], ownWeight[e.To] = i, e.Weight
		}
		if e.Weight > least {
			if heaviest = append(heaviest, i); len(heaviest) == 2*limit {
				trim()
				least = g.Edges[heaviest[limit-1]].Weight
			}
		}
	}
	trim()
	for node, i := range own {
		if ownWeight[node] > 0 {
			heaviest = append(heaviest, i)
		}
	}
	slices.Sort(heaviest)
	d := &result.Drawing{Nodes: g.Names, Strengths: g.Strengths(), From: []int32{}, To: []int32{}, Weights: []float64{}}
	for _, i := range slices.Compact(heaviest) {
		e := g.Edges[i]
		d.From, d.To, d.Weights = append(d.From, e.From), append(d.To, e.To), append(d.Weights, e.Weight)
	}
	return d
}
