package kernel

import (
	"slices"

	"rvf/framework/internal/bulk"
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

// cycleSums is what one walk finds.
type cycleSums struct {
	// rows holds Σ_j h_j G_ij G′_ij for each node.
	rows []float64
	// squaresX is Σ_ij h_i h_j G_ij², and squaresY that of G′. They are left out where Y is X.
	squaresX, squaresY float64
}

// sumCycles cuts the work into lanes that depend on the problem alone.
func sumCycles(x, y *selection, ranks *ranking) cycleSums {
	const run = 64 // neighbouring rows or columns go to one lane
	m := len(ranks.order)
	longest := max(m, len(x.counts), len(y.counts))
	entries, _ := x.byColumn.Entries()
	lanes := make([]cycleSums, min(2*(1+len(entries)/250_000), mostLanes))
	// A lane leaves its reaches empty, so a later one takes them over.
	idle := make(chan walk, len(lanes))
	parallel.For(len(lanes), func(lane int) {
		var w walk
		select {
		case w = <-idle:
		default:
			w = walk{ranking: ranks, first: newReach(longest), second: newReach(m)}
		}
		w.cycleSums = cycleSums{rows: bulk.Make[float64](m)}
		for start := lane * run; start < longest; start += len(lanes) * run {
			for top := start; top < start+run; top++ {
				w.from(top, x, y)
			}
		}
		lanes[lane] = w.cycleSums
		idle <- w
	})
	close(idle)
	for w := range idle {
		bulk.Release(w.first.sums)
		bulk.Release(w.second.sums)
	}
	total := cycleSums{rows: make([]float64, m)}
	for _, lane := range lanes {
		total.squaresX += lane.squaresX
		total.squaresY += lane.squaresY
		for rank, sum := range lane.rows {
			total.rows[ranks.order[rank]] += sum
		}
		bulk.Release(lane.rows)
	}
	return total
}

// walk is one lane's part of the sums. Its rows are by rank.
type walk struct {
	*ranking
	cycleSums
	first, second reach
}

// from adds the cycles whose highest member is the row or a column with the given number.
func (w *walk) from(top int, x, y *selection) {
	if top < len(w.order) {
		w.fromRow(top, x, y)
	}
	if y == x {
		w.fromColumn(top, x, x, 0)
		return
	}
	w.fromColumn(top, x, y, 0)
	w.fromColumn(top, y, x, -1)
	w.squaresX += w.squaresFromColumn(top, x)
	w.squaresY += w.squaresFromColumn(top, y)
}

func (w *walk) fromRow(i int, x, y *selection) {
	ownX := w.first.fromRow(i, x, w.lengths[i])
	ownY, other := ownX, w.first.sums
	if y != x {
		ownY, other = w.second.fromRow(i, y, w.lengths[i]), w.second.sums
	}
	sums, h := w.first.sums, w.h
	var products, squares float64
	for _, j := range w.first.reached {
		// A row that several paths reach counts once, since it is cleared here.
		sum, product := sums[j], sums[j]*other[j]
		sums[j] = 0
		squares += h[j] * sum * sum
		products += h[j] * product
		w.rows[j] += h[i] * product
	}
	w.rows[i] += products + h[i]*ownX*ownY
	w.squaresX += h[i] * (2*squares + h[i]*ownX*ownX)

	sums, squares = w.second.sums, 0
	for _, j := range w.second.reached {
		squares += h[j] * sums[j] * sums[j]
		sums[j] = 0
	}
	w.squaresY += h[i] * (2*squares + h[i]*ownY*ownY)
}

// fromColumn starts from column k of x. With M = XᵀHY over the lower rows, row i gains x_ik Σ_l M_kl y_il.
// The columns of y are lower if they have at most tie more entries than column k.
func (w *walk) fromColumn(k int, x, y *selection, tie int32) {
	if k >= len(x.counts) {
		return
	}
	r, mirrors := &w.first, 1.0
	if y == x {
		// M is symmetric, so its lower triangle counts twice, and its diagonal once.
		r.fromColumn(k, x, x, w.ranking, k+1)
		r.sums[k] /= 2
		mirrors = 2
	} else {
		r.fromColumn(k, x, y, w.ranking, below(y.counts, x.counts[k]+tie+1))
	}
	rows, factors := x.byColumn.Row(k)
	columns, values := y.x.Entries()
	sums := r.sums
	for c, s := range r.steps {
		var sum float64
		values := values[s.first:s.end]
		for l, column := range columns[s.first:s.end] {
			sum += values[l] * sums[column]
		}
		w.rows[rows[c]] += mirrors * factors[c] * sum
	}
	for _, l := range r.reached {
		sums[l] = 0
	}
}

// squaresFromColumn returns what fromColumn(k, x, x) would add to the weighted sum of the rows.
func (w *walk) squaresFromColumn(k int, x *selection) float64 {
	if k >= len(x.counts) {
		return 0
	}
	w.first.fromColumn(k, x, x, w.ranking, k+1)
	sums := w.first.sums
	diagonal, squares := sums[k], 0.0
	sums[k] = 0
	for _, l := range w.first.reached {
		squares += sums[l] * sums[l]
		sums[l] = 0
	}
	return 2*squares + diagonal*diagonal
}
