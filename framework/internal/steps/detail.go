package steps

import (
	"cmp"
	"math"
	"slices"

	"rvf/framework/core/rv"
	"rvf/framework/result"
	"rvf/internal/parallel"
)

// Detail says how much a comparison tells of single nodes.
type Detail int

// The amounts of detail.
const (
	NoDetail Detail = iota
	// UsualDetail lists every node, unless they are more than ManyNodes.
	UsualDetail
	FullDetail
)

const (
	// Of more than ManyNodes nodes, a result describes only the leadingNodes.
	ManyNodes    = 50_000
	leadingNodes = 5_000

	// The first explainedNodes each name up to namedCompany nodes that came closer, and as many that went farther.
	explainedNodes = 10
	namedCompany   = 3

	changedPairs  = 20
	histogramBins = 40
)

func (p Pair) detail(c *rv.Comparison, amount Detail) *result.Detail {
	mapA, mapB := p.A.Embedding.Coordinates, p.B.Embedding.Coordinates
	d := &result.Detail{Pairs: []result.PairShare{}}
	if c.Shared > 0 {
		d.CentroidA, d.CentroidB = c.Centroids(mapA, mapB)
		if onA, onB, ok := c.Overlay(mapA, mapB); ok {
			d.Overlay = &result.Overlay{A: result.Placement(onA), B: result.Placement(onB)}
		}
	}
	shares := c.Shares(changedPairs)
	for _, changed := range shares.Pairs {
		d.Pairs = append(d.Pairs, result.PairShare{
			First:  p.name(shares.Nodes[changed.First]),
			Second: p.name(shares.Nodes[changed.Second]),
			Share:  changed.Share(),
			A:      changed.A,
			B:      changed.B,
		})
	}
	for _, i := range byFallingShare(shares, amount) {
		d.Nodes = append(d.Nodes, p.describe(shares.Nodes[i], shares.OfNode[i], d.Overlay))
	}
	parallel.For(min(explainedNodes, len(d.Nodes)), func(i int) { p.addCompany(&d.Nodes[i], c) })
	return d
}

func (p Pair) addCompany(row *result.NodeShare, c *rv.Comparison) {
	closer, farther := c.Company(rv.Node{A: row.A, B: row.B}, p.A.Graph, p.B.Graph, namedCompany)
	for _, node := range closer {
		row.Closer = append(row.Closer, p.name(node))
	}
	for _, node := range farther {
		row.Farther = append(row.Farther, p.name(node))
	}
}

// byFallingShare lists the places in shares.Nodes of the nodes to describe.
func byFallingShare(shares rv.Shares, amount Detail) []int {
	least := math.Inf(-1)
	count := len(shares.Nodes)
	if amount != FullDetail && count > ManyNodes {
		least, count = lowestLeading(shares.OfNode), leadingNodes
	}
	var order []int
	for i, share := range shares.OfNode {
		if share >= least {
			order = append(order, i)
		}
	}
	slices.SortFunc(order, func(i, j int) int {
		x, y := shares.Nodes[i], shares.Nodes[j]
		return cmp.Or(cmp.Compare(shares.OfNode[j], shares.OfNode[i]), x.A-y.A, x.B-y.B)
	})
	return order[:min(count, len(order))]
}

func (p Pair) name(node rv.Node) string {
	if node.A >= 0 {
		return p.A.Graph.Names[node.A]
	}
	return p.B.Graph.Names[node.B]
}

func (p Pair) describe(node rv.Node, share float64, overlay *result.Overlay) result.NodeShare {
	row := result.NodeShare{Name: p.name(node), A: node.A, B: node.B, Share: share, Move: result.None()}
	switch {
	case node.A < 0:
		_, row.LeftOut = slices.BinarySearch(p.A.leftOut, p.B.IDs[node.B])
	case node.B < 0:
		_, row.LeftOut = slices.BinarySearch(p.B.leftOut, p.A.IDs[node.A])
	case overlay != nil:
		xa, ya := overlay.A.Place(p.A.Embedding.Coordinates[node.A])
		xb, yb := overlay.B.Place(p.B.Embedding.Coordinates[node.B])
		row.Move = number(math.Hypot(xa-xb, ya-yb))
	}
	return row
}

func histogram(draws []float64) *result.Histogram {
	if len(draws) == 0 {
		return nil
	}
	// The margin gives equal draws a width, and keeps the largest inside.
	const margin = 1e-6
	low, high := slices.Min(draws)-margin, slices.Max(draws)+margin
	counts := make([]int, histogramBins)
	for _, r := range draws {
		counts[int((r-low)/(high-low)*histogramBins)]++
	}
	return &result.Histogram{Low: low, High: high, Counts: counts}
}
