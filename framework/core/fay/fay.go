// Package fay gives intervals by Fay's replicates. A replicate multiplies each
// unit of a network by about ½ or 1½. Nothing is removed, so no network falls apart.
package fay

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"

	"rvf/framework/graph"
)

const (
	// swing is how far a replicate moves a tie, up or down.
	swing = 0.5
	// One of k parts moves partSwing + fewness/k times as far. Other scenes could
	// also make new ties, which no replicate does. And a spread that is estimated
	// from few parts is itself uncertain, as Student's t allows for.
	partSwing, fewness = 1.07, 2
	// normal95 standard errors either way cover 95% of a normal distribution.
	normal95 = 1.96
	// enoughParts is the least number of parts whose intervals cover in benchmark/significance.
	enoughParts = 10
)

// Units are what the replicates of one network vary: its parts where it has enough, and otherwise its ties.
type Units struct {
	edges []graph.Edge
	// parts is nil for ties.
	parts [][]portion
	swing float64
}

// portion is the weight that one part gives to one edge.
type portion struct {
	edge   int
	weight float64
}

// NewUnits takes a graph's edges, and its parts if it has any.
func NewUnits(edges []graph.Edge, parts []graph.Part) *Units {
	u := &Units{edges: edges, swing: swing}
	if !HasEnough(parts) {
		return u
	}
	u.swing *= partSwing + fewness/effectiveCount(parts)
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
func HasEnough(parts []graph.Part) bool { return effectiveCount(parts) >= enoughParts }

// effectiveCount is (Σw)²/Σw² for the parts' weights w, which is their number if they are equal.
func effectiveCount(parts []graph.Part) float64 {
	var total, squares float64
	for _, part := range parts {
		var weight float64
		for _, e := range part.Edges {
			weight += e.Weight
		}
		total += weight
		squares += weight * weight
	}
	return total * total / squares
}

// Draw returns the edges of one replicate.
func (u *Units) Draw(random rand.Source) []graph.Edge {
	edges := slices.Clone(u.edges)
	coin := coin{random: random, swing: u.swing}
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
	swing  float64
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
	return 1 - c.swing + 2*c.swing*heads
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
