// Package fay gives intervals by Fay's replicates. A replicate multiplies each
// unit of a network by ½ or 1½. Nothing is removed, so no network falls apart.
package fay

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"rvf/framework/graph"
)

const (
	// swing is how far a replicate moves a unit, up or down.
	swing = 0.5
	// normal95 standard errors either way cover 95% of a normal distribution.
	normal95 = 1.96
	// enoughParts is the least effective number of parts, (Σw)²/Σw², at which
	// their intervals cover in benchmark/significance.
	enoughParts = 10
)

// Units are what the replicates of one network vary: its parts where it has enough, and otherwise its ties.
type Units struct {
	edges []graph.Edge
	// parts is nil for ties.
	parts [][]portion
}

// portion is the weight that one part gives to one edge.
type portion struct {
	edge   int
	weight float64
}

// NewUnits takes a graph's edges, and its parts if it has any.
func NewUnits(edges []graph.Edge, parts []graph.Part) *Units {
	u := &Units{edges: edges}
	if !HasEnough(parts) {
		return u
	}
	u.parts = make([][]portion, len(parts))
	for p, part := range parts {
		for _, e := range part.Edges {
			edge, _ := slices.BinarySearchFunc(edges, e, graph.Compare)
			u.parts[p] = append(u.parts[p], portion{edge, e.Weight})
		}
	}
	return u
}

// HasEnough reports whether parts are many and even enough to be the units.
func HasEnough(parts []graph.Part) bool {
	var total, squares float64
	for _, part := range parts {
		var weight float64
		for _, e := range part.Edges {
			weight += e.Weight
		}
		total += weight
		squares += weight * weight
	}
	return squares > 0 && total*total/squares >= enoughParts
}

// Draw returns the edges of one replicate.
func (u *Units) Draw(random rand.Source) []graph.Edge {
	edges := slices.Clone(u.edges)
	coin := coin{random: random}
	if u.parts == nil {
		for i := range edges {
			edges[i].Weight *= coin.factor()
		}
		return edges
	}
	for i := range edges {
		edges[i].Weight = 0
	}
	for _, part := range u.parts {
		factor := coin.factor()
		for _, p := range part {
			edges[p.edge].Weight += factor * p.weight
		}
	}
	return edges
}

// coin spends one random bit on each toss.
type coin struct {
	random rand.Source
	bits   uint64
	left   int
}

func (c *coin) factor() float64 {
	if c.left == 0 {
		c.bits, c.left = c.random.Uint64(), 64
	}
	heads := float64(c.bits & 1)
	c.bits >>= 1
	c.left--
	return 1 - swing + 2*swing*heads
}

// StandardError is the replicates' standard deviation, divided by the swing.
// It is NaN if any replicate is.
func StandardError(replicates []float64) float64 {
	if len(replicates) < 2 {
		return math.NaN()
	}
	return stat.StdDev(replicates, nil) / swing
}

// Interval returns the 95% interval around an observed value, cut to the range
// from least to most. The replicates' own percentiles would be no interval:
// noise lowers likeness, so they lie below the observed value.
func Interval(observed, standardError, least, most float64) (low, high float64) {
	margin := normal95 * standardError
	return max(observed-margin, least), min(observed+margin, most)
}
