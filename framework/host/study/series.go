package study

import (
	"slices"

	"rvf/framework/core/rv"
	"rvf/framework/internal/steps"
	"rvf/framework/result"
)

const (
	// A table of nodes by versions keeps the rows that fit in mostSeriesCells, and at least fewestSeriesRows.
	mostSeriesCells  = 250_000
	fewestSeriesRows = 50
)

// follower builds a series from one version after another.
type follower struct {
	nodes *union
	// previous is the last version. weights has an entry for each version, and shares for each step.
	previous        *steps.Version
	weights, shares []byNode
	leftOut         [][]int32
	change          []float64
}

// byNode has a value for some nodes of the union.
type byNode struct {
	places []int32
	values []float64
}

func (f *follower) add(v *steps.Version) {
	if f.previous != nil {
		f.step(rv.Compare(f.previous.Held, v.Held), f.previous.IDs, v.IDs)
	}
	f.previous = v
	f.weights = append(f.weights, byNode{v.IDs, v.Graph.Weights})
	f.leftOut = append(f.leftOut, f.nodes.IDs(slices.Sorted(slices.Values(v.LeftOutKeys))))
}

func (f *follower) step(c *rv.Comparison, before, after []int32) {
	shares := c.Shares(1)
	step := byNode{values: shares.OfNode}
	for _, node := range shares.Nodes {
		if node.A >= 0 {
			step.places = append(step.places, before[node.A])
		} else {
			step.places = append(step.places, after[node.B])
		}
	}
	f.shares = append(f.shares, step)
	f.change = append(f.change, 1-c.RV)
}

func (f *follower) series(networks []string) result.Series {
	total, compared := make([]float64, len(f.nodes.names)), make([]bool, len(f.nodes.names))
	for _, step := range f.shares {
		for k, place := range step.places {
			total[place] += step.values[k]
			compared[place] = true
		}
	}
	order := falling(total, func(i int) bool { return compared[i] })
	s := result.Series{Networks: networks, Change: f.change, NodeCount: len(order)}
	s.Nodes = make([]result.SeriesNode, min(len(order), max(fewestSeriesRows, mostSeriesCells/len(networks))))
	rows := make([]*result.SeriesNode, len(total))
	for k := range s.Nodes {
		s.Nodes[k] = result.SeriesNode{
			Name:    f.nodes.names[order[k]],
			Weights: make([]float64, len(f.weights)),
			Shares:  make([]float64, len(f.shares)),
		}
		rows[order[k]] = &s.Nodes[k]
	}
	fill(rows, f.weights, func(row *result.SeriesNode) []float64 { return row.Weights })
	fill(rows, f.shares, func(row *result.SeriesNode) []float64 { return row.Shares })
	for v, places := range f.leftOut {
		for _, place := range places {
			if row := rows[place]; row != nil {
				row.LeftOut = append(row.LeftOut, v)
			}
		}
	}
	return s
}

// fill writes columns into the rows that are kept.
func fill(rows []*result.SeriesNode, columns []byNode, cells func(*result.SeriesNode) []float64) {
	for c, column := range columns {
		for k, place := range column.places {
			if rows[place] != nil {
				cells(rows[place])[c] = column.values[k]
			}
		}
	}
}

// dropRefusedSeries drops a series with a step whose pair is among the failures, as one whose names are row numbers.
func dropRefusedSeries(r *result.Result) {
	refused := map[result.Pair]bool{}
	for _, failure := range r.Failures {
		if failure.Kind == "match" {
			refused[result.Pair{A: failure.Network, B: failure.Other}] = true
		}
	}
	r.Series = slices.DeleteFunc(r.Series, func(s result.Series) bool {
		for k := range s.Change {
			if refused[result.Pair{A: s.Networks[k], B: s.Networks[k+1]}] {
				return true
			}
		}
		return false
	})
}
