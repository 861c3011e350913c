package experiment

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"rvf/framework/core/rv"
	"rvf/framework/host/shard"
	"rvf/framework/result"
)

const (
	changedPairs  = 20
	histogramBins = 40
)

type number = result.Number

func (r *run) compare(a, b *kernelJob, scratch *rv.Scratch) result.Comparison {
	c := scratch.Compare(a.version, b.version)
	out := result.Comparison{
		A: a.name, B: b.name, Measure: a.Measure,
		Shared: c.Shared, OnlyA: a.Graph.Len() - c.Shared, OnlyB: b.Graph.Len() - c.Shared,
		RV: number(c.RV), Dissimilarity: number(c.Dissimilarity), RVCastOnly: number(c.CastOnly),
		Z: number(c.Z), RVH: number(c.RVH), GammaA: number(c.GammaA), GammaB: number(c.GammaB), Epsilon: number(c.Epsilon),
		DeltaA: number(a.unit * c.DeltaA), DeltaB: number(b.unit * c.DeltaB),
		Terms: result.Terms{
			Adjusted: number(c.Terms.Adjusted), Weights: number(c.Terms.Weights), Centroid: number(c.Terms.Centroid),
			DispersionA: number(c.Terms.DispersionA), DispersionB: number(c.Terms.DispersionB),
		},
		RVSE: result.None(), RVInterval: result.NoInterval(),
		Relational: result.Relational{R: number(c.R), SE: result.None(), Interval: result.NoInterval(), P: result.None(), PAdjusted: result.None()},
		Undefined:  c.Undefined,
	}
	var test rv.Test
	if count := r.cfg.Permutations; count != nil && *count > 0 && out.Relational.R.Defined() {
		// Each comparison has its own stream, whatever else the experiment holds.
		seed := sha256.Sum256(fmt.Appendf(nil, "%d %q %q %q", r.cfg.Seed, min(a.name, b.name), max(a.name, b.name), a.Label))
		test = c.Test(*count, rand.New(rand.NewChaCha8(seed)))
		out.Relational.P, out.Relational.Permutations = number(test.P), *count
	}
	if r.hasDetail(shard.Pair{A: a.network, B: b.network}) {
		out.Detail = detail(c, a.embedding, b.embedding)
		out.Detail.Draws = histogram(test.Draws)
	}
	return out
}

func agreement(a, b *kernelJob) result.Agreement {
	c := rv.Compare(a.version, b.version)
	return result.Agreement{Network: a.name, First: a.Label, Second: b.Label, RV: number(c.RV), R: number(c.R)}
}

func detail(c *rv.Comparison, a, b *result.Embedding) *result.Detail {
	d, shares := &result.Detail{Pairs: []result.PairShare{}}, c.Shares(changedPairs)
	if c.Shared > 0 {
		d.CentroidA, d.CentroidB = c.Centroids(a.Coordinates, b.Coordinates)
		if onA, onB, ok := c.Overlay(a.Coordinates, b.Coordinates); ok {
			d.Overlay = &result.Overlay{A: result.Placement(onA), B: result.Placement(onB)}
		}
	}
	for i, node := range shares.Nodes {
		row := result.NodeShare{A: node.A, B: node.B, Share: shares.OfNode[i], Move: result.None()}
		if node.A >= 0 {
			row.Name = a.Nodes[node.A]
		} else {
			row.Name = b.Nodes[node.B]
		}
		if node.A >= 0 && node.B >= 0 && d.Overlay != nil {
			xa, ya := d.Overlay.A.Place(a.Coordinates[node.A])
			xb, yb := d.Overlay.B.Place(b.Coordinates[node.B])
			row.Move = number(math.Hypot(xa-xb, ya-yb))
		}
		d.Nodes = append(d.Nodes, row)
	}
	for _, p := range shares.Pairs {
		d.Pairs = append(d.Pairs, result.PairShare{First: d.Nodes[p.First].Name, Second: d.Nodes[p.Second].Name, Share: p.Share(), A: p.A, B: p.B})
	}
	slices.SortFunc(d.Nodes, func(x, y result.NodeShare) int { return cmp.Or(cmp.Compare(y.Share, x.Share), x.A-y.A, x.B-y.B) })
	return d
}

func histogram(draws []float64) *result.Histogram {
	if len(draws) == 0 {
		return nil
	}
	// The margin gives equal draws a width, and keeps the largest inside.
	const margin = 1e-6
	h := &result.Histogram{Low: slices.Min(draws) - margin, High: slices.Max(draws) + margin, Counts: make([]int, histogramBins)}
	for _, r := range draws {
		h.Counts[int((r-h.Low)/(h.High-h.Low)*histogramBins)]++
	}
	return h
}
