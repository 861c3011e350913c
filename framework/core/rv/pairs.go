package rv

import (
	"cmp"
	"math"
	"slices"

	"rvf/framework/core/kernel"
	"rvf/framework/linalg"
	"rvf/internal/parallel"
)

// Pair is two of Shares.Nodes, with their entries in K̂_A and K̂_B.
type Pair struct {
	First, Second int
	A, B          float64
}

// Share counts the entry and its mirror image.
func (p Pair) Share() float64 { return (p.A - p.B) * (p.A - p.B) }

// firstSearch is the number of nodes among which a first search shows how large the changes are.
const firstSearch = 128

// changedPairs returns the largest entries of K̂_A − K̂_B off the diagonal, given a bound on the squares in each row.
// Where a kernel is coordinates, it searches among at most kernel.MostWrittenOut nodes, those of the largest bounds.
func changedPairs(a, b *Version, nodes []Node, bounds []float64, count int) []Pair {
	// Smaller changes are rounding, as between two copies of one network.
	least := resolution * resolution
	pairs := largestAmong(a, b, nodes, largestAbove(bounds, least, firstSearch), least, count)
	if len(nodes) <= firstSearch || count == 0 {
		return pairs
	}
	if len(pairs) == count {
		least = max(least, pairs[count-1].Share()*(1-resolution))
	}
	most := len(nodes)
	if a.IsCoordinates() || b.IsCoordinates() {
		most = kernel.MostWrittenOut
	}
	return largestAmong(a, b, nodes, largestAbove(bounds, least, most), least, count)
}

// largestAbove returns, in ascending order, the indices of up to count largest values that exceed the floor.
func largestAbove(values []float64, floor float64, count int) (indices []int) {
	keepLargest := func() {
		slices.SortFunc(indices, func(i, j int) int { return cmp.Or(cmp.Compare(values[j], values[i]), i-j) })
		indices = indices[:count]
		floor = values[indices[count-1]]
	}
	for i, value := range values {
		if value > floor {
			indices = append(indices, i)
		}
		if len(indices) == 2*count {
			keepLargest()
		}
	}
	if len(indices) > count {
		keepLargest()
	}
	slices.Sort(indices)
	return indices
}

// largestAmong returns up to count pairs of the chosen nodes whose shares exceed the floor, largest first.
func largestAmong(a, b *Version, nodes []Node, chosen []int, floor float64, count int) []Pair {
	if count == 0 {
		return nil
	}
	inA, inB := make([]int, len(chosen)), make([]int, len(chosen))
	for k, i := range chosen {
		inA[k], inB[k] = nodes[i].A, nodes[i].B
	}
	unitA, unitB := newPadded(a, inA), newPadded(b, inB)
	lanes := parallel.Lanes(len(chosen), func(first, end int) (pairs []Pair) {
		x, y, least := make([]float64, end), make([]float64, end), floor
		for i := first; i < end; i++ {
			unitA.row(x[:i], i)
			unitB.row(y[:i], i)
			for j := range x[:i] {
				if (x[j]-y[j])*(x[j]-y[j]) <= least {
					continue
				}
				pairs = append(pairs, Pair{chosen[j], chosen[i], x[j], y[j]})
				if len(pairs) > 2*count {
					pairs = largest(pairs, count)
					least = pairs[count-1].Share()
				}
			}
		}
		return pairs
	})
	return largest(slices.Concat(lanes...), count)
}

func largest(pairs []Pair, count int) []Pair {
	slices.SortStableFunc(pairs, func(p, q Pair) int { return cmp.Compare(q.Share(), p.Share()) })
	return pairs[:min(count, len(pairs))]
}

// padded reads K̂ among some nodes of the union. An absent node has scale 0.
type padded struct {
	triangle *linalg.Symmetric
	places   []int32
	scales   []float64
}

// newPadded takes the nodes' indices in the version, which ascend but for the −1 of an absent node.
func newPadded(v *Version, indices []int) padded {
	var present []int32
	for _, i := range indices {
		if i >= 0 {
			present = append(present, int32(i))
		}
	}
	block := v.Among(present)
	p := padded{block.Triangle, make([]int32, len(indices)), make([]float64, len(indices))}
	next := 0
	for k, i := range indices {
		if i >= 0 {
			p.places[k], p.scales[k] = block.Places[next], v.roots[i]/math.Sqrt(v.Norm)
			next++
		}
	}
	return p
}

// row fills dst with the start of row i, which ends before the diagonal.
func (p padded) row(dst []float64, i int) {
	if p.scales[i] == 0 {
		clear(dst)
		return
	}
	row, own := p.triangle.Row(int(p.places[i])), p.scales[i]
	places, scales := p.places[:len(dst)], p.scales[:len(dst)]
	for j := range dst {
		dst[j] = own * scales[j] * row[places[j]]
	}
}
