package rv

import (
	"cmp"
	"math"
	"slices"

	"rvf/framework/linalg"
	"rvf/internal/parallel"
)

// Node is a node of the union, by its index in each version; −1 where it is absent.
type Node struct{ A, B int }

// Shares splits 1 − RV = ½ Σ_ij (K̂_A − K̂_B)²_ij, for K̂ = K/‖K‖.
type Shares struct {
	Nodes []Node
	// OfNode holds the row sums.
	OfNode []float64
	// Pairs are the largest entries off the diagonal, largest first.
	Pairs []Pair
}

// Pair is two of Shares.Nodes, with their entries in K̂_A and K̂_B.
type Pair struct {
	First, Second int
	A, B          float64
}

// Share counts the entry and its mirror image.
func (p Pair) Share() float64 { return (p.A - p.B) * (p.A - p.B) }

// padded reads K̂ on the union: an absent node has scale 0.
type padded struct {
	*Version
	index []int32
	scale []float64
}

func (p *padded) add(i int) {
	scale := 0.0
	if i >= 0 {
		scale = p.roots[i] / math.Sqrt(p.Norm)
	}
	p.index, p.scale = append(p.index, int32(max(i, 0))), append(p.scale, scale)
}

// row fills dst with row i, up to the diagonal.
func (p *padded) row(dst []float64, i int) []float64 {
	dst = dst[:i+1]
	if p.scale[i] == 0 {
		clear(dst)
		return dst
	}
	row, index, scale, own := p.B.Row(int(p.index[i])), p.index[:len(dst)], p.scale[:len(dst)], p.scale[i]
	for j := range dst {
		dst[j] = own * scale[j] * row[index[j]]
	}
	return dst
}

// Shares returns each node's share, and the given number of pairs that changed most.
func (c *Comparison) Shares(pairs int) Shares {
	var shares Shares
	a, b := padded{Version: c.a.Version}, padded{Version: c.b.Version}
	eachNode(c.a.Version, c.b.Version, func(i, j int) {
		shares.Nodes = append(shares.Nodes, Node{i, j})
		a.add(i)
		b.add(j)
	})
	var sums [][]float64
	for _, lane := range parallel.Lanes(len(shares.Nodes), func(first, end int) Shares {
		lane := Shares{OfNode: make([]float64, end)}
		bufferA, bufferB, squares := make([]float64, end), make([]float64, end), make([]float64, end)
		// Smaller changes are rounding, as between two copies of one network.
		least := resolution * resolution
		for i := first; i < end; i++ {
			x, y := a.row(bufferA, i), b.row(bufferB, i)
			var sum float64
			for j := range x[:i] {
				square := (x[j] - y[j]) * (x[j] - y[j])
				squares[j], sum = square, sum+square
				if square > least {
					if lane.Pairs = append(lane.Pairs, Pair{j, i, x[j], y[j]}); len(lane.Pairs) > 2*pairs {
						lane.Pairs = largest(lane.Pairs, pairs)
						least = lane.Pairs[pairs-1].Share()
					}
				}
			}
			linalg.Axpy(0.5, squares[:i], lane.OfNode)
			lane.OfNode[i] = (sum + (x[i]-y[i])*(x[i]-y[i])) / 2
		}
		return lane
	}) {
		sums, shares.Pairs = append(sums, lane.OfNode), append(shares.Pairs, lane.Pairs...)
	}
	shares.OfNode, shares.Pairs = linalg.SumLanes(sums), largest(shares.Pairs, pairs)
	return shares
}

func largest(pairs []Pair, count int) []Pair {
	slices.SortStableFunc(pairs, func(p, q Pair) int { return cmp.Compare(q.Share(), p.Share()) })
	return pairs[:min(count, len(pairs))]
}
