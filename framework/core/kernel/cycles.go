package kernel

import (
	"slices"

	"rvf/framework/internal/bulk"
	"rvf/framework/linalg"
	"rvf/internal/parallel"
)

// With G = XXᵀ and G′ = YYᵀ,
//
//	Σ_j h_j G_ij G′_ij = Σ_jkl h_j x_ik x_jk y_jl y_il
//
// is a sum over the cycles row i – column k – row j – column l of the stored entries. Summing them from
// the rows is quadratic in a full column, and summing them from the columns is quadratic in a full row.
// So rows and columns are ranked together by their number of entries, and each cycle is summed from its
// highest member, as Chiba and Nishizeki count 4-cycles. An entry then costs the shorter of its row and
// its column, and a hub costs one pass. At equal counts, a row is lower than a column of Y, and that
// is lower than a column of X.

// mostLanes bounds the parts into which the cycles are cut. Each holds three vectors while it runs.
const mostLanes = 12

// ranking orders the rows by their number of entries.
type ranking struct {
	// For each rank: the row's place among the selected nodes, its number of entries, and its weight.
	order, lengths []int32
	h              []float64
}

func newRanking(lengths []int32, h []float64) *ranking {
	r := &ranking{order: byRisingCount(lengths), lengths: make([]int32, len(h)), h: make([]float64, len(h))}
	for rank, k := range r.order {
		r.lengths[rank], r.h[rank] = lengths[k], h[k]
	}
	return r
}

// below returns how many of the sorted values are less than the limit.
func below(sorted []int32, limit int32) int {
	count, _ := slices.BinarySearch(sorted, limit)
	return count
}

// sumCycles returns Σ_j h_j G_ij G′_ij for each selected node i. The lanes depend on the problem alone.
func sumCycles(x, y *selection, ranks *ranking) []float64 {
	const run = 64 // neighbouring rows or columns go to one lane
	m := len(ranks.order)
	longest := max(m, len(x.counts), len(y.counts))
	entries, _ := x.byColumn.Entries()
	lanes := make([][]float64, min(1+len(entries)>>17, mostLanes))
	parallel.For(len(lanes), func(lane int) {
		w := walk{ranking: ranks, sums: bulk.Make[float64](m), first: newReach(longest), second: newReach(m)}
		for start := lane * run; start < longest; start += len(lanes) * run {
			for top := start; top < start+run; top++ {
				w.fromRow(x, y, top)
				w.fromColumn(x, y, top, 0)
				if y != x {
					w.fromColumn(y, x, top, -1)
				}
			}
		}
		bulk.Release(w.first.sums)
		bulk.Release(w.second.sums)
		lanes[lane] = w.sums
	})
	sums := make([]float64, m)
	for rank, sum := range linalg.SumLanes(lanes) {
		sums[ranks.order[rank]] = sum
	}
	return sums
}

// walk is one lane's part of the sum.
type walk struct {
	*ranking
	sums          []float64 // by rank
	first, second reach
}

// reach sums the paths of two steps from one row or column, by where they end.
type reach struct {
	sums  []float64
	steps []step
}

// step is a first step with its weight, and the entries that the second can take.
type step struct {
	weight float64
	ends   []int32
	values []float64
}

func newReach(n int) reach { return reach{sums: bulk.Make[float64](n)} }

// follow takes the second steps that end below the limit, and forgets the others.
func (r *reach) follow(limit int32) {
	for k := range r.steps {
		s := &r.steps[k]
		s.ends = s.ends[:addBelow(r.sums, s.weight, s.ends, s.values, limit)]
	}
}

func (r *reach) clear() {
	for _, s := range r.steps {
		for _, end := range s.ends {
			r.sums[end] = 0
		}
	}
	r.steps = r.steps[:0]
}

// lowerRows sums G between the row of the given rank and each lower row, over the lower columns only.
// It returns that sum for the row with itself.
func (r *reach) lowerRows(x *selection, rank int, length int32) (own float64) {
	columns, values := x.x.Row(int(x.ranked[rank]))
	for k, column := range columns {
		if x.counts[column] >= length {
			break
		}
		ends, theirs := x.byColumn.Row(int(column))
		r.steps = append(r.steps, step{values[k], ends, theirs})
		own += values[k] * values[k]
	}
	r.follow(int32(rank))
	return own
}

// fromRow adds the cycles whose highest member is the row of rank i.
func (w *walk) fromRow(x, y *selection, i int) {
	if i >= len(w.order) {
		return
	}
	ownX := w.first.lowerRows(x, i, w.lengths[i])
	ownY, other := ownX, w.first.sums
	if y != x {
		ownY, other = w.second.lowerRows(y, i, w.lengths[i]), w.second.sums
	}
	reached, weight := w.first.sums, w.h[i]
	sum := weight * ownX * ownY
	for _, s := range w.first.steps {
		for _, j := range s.ends {
			// A row that several paths reach counts once, since it is cleared here.
			product := reached[j] * other[j]
			reached[j] = 0
			if product != 0 {
				sum += w.h[j] * product
				w.sums[j] += weight * product
			}
		}
	}
	w.sums[i] += sum
	w.first.steps = w.first.steps[:0]
	w.second.clear()
}

// fromColumn adds the cycles whose highest member is column k of x. With M = XᵀHY over the lower rows,
// row i gains x_ik Σ_l M_kl y_il. Columns of y with up to tie more entries than column k are lower.
func (w *walk) fromColumn(x, y *selection, k int, tie int32) {
	if k >= len(x.counts) {
		return
	}
	rows, values := x.byColumn.Row(k)
	r := &w.first
	for c, i := range rows {
		if w.lengths[i] > x.counts[k] {
			break
		}
		ends, theirs := y.x.Row(int(y.ranked[i]))
		r.steps = append(r.steps, step{w.h[i] * values[c], ends, theirs})
	}
	mirrors := 1.0
	if y == x {
		// M is symmetric, so its lower triangle counts twice, and its diagonal once.
		r.follow(int32(k + 1))
		r.sums[k] /= 2
		mirrors = 2
	} else {
		r.follow(int32(below(y.counts, x.counts[k]+tie+1)))
	}
	for c, s := range r.steps {
		var sum float64
		for l, column := range s.ends {
			sum += s.values[l] * r.sums[column]
		}
		w.sums[rows[c]] += mirrors * values[c] * sum
	}
	r.clear()
}
