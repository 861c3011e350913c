package kernel

import (
	"math"
	"slices"

	"rvf/framework/internal/bulk"
	"rvf/framework/linalg"
)

// reach sums the paths of two steps from one row or column, by where they end.
// Its user must set the sums that were reached to zero again.
type reach struct {
	sums  []float64
	steps []step
	// reached lists the end of every path, with repeats.
	reached []int32
}

// step is a first step with its weight, and the range of a matrix's entries that the second can take.
type step struct {
	weight     float64
	first, end uint32
}

func newStep(weight float64, m *linalg.Sparse, row int32) step {
	first, end := m.Range(int(row))
	return step{weight, uint32(first), uint32(end)}
}

func newReach(n int) reach { return reach{sums: bulk.Make[float64](n)} }

// fromRow sums G between the row of rank i and each lower row, over the lower columns only.
// It returns that sum for the row with itself.
func (r *reach) fromRow(i int, x *selection, length int32) (own float64) {
	columns, values := x.x.Entries()
	row, lower := x.rows[i], int32(below(x.counts, length))
	steps := r.steps[:0]
	for k := row.first; k < row.end && columns[k] < lower; k++ {
		steps = append(steps, newStep(values[k], x.byColumn, columns[k]))
		own += values[k] * values[k]
	}
	r.follow(steps, x.byColumn, i)
	return own
}

// fromColumn sums row k of XᵀHY over the lower rows only, up to the limit.
func (r *reach) fromColumn(k int, x, y *selection, ranks *ranking, limit int) {
	rows, values := x.byColumn.Row(k)
	lower := int32(below(ranks.lengths, x.counts[k]+1))
	steps := r.steps[:0]
	for c, i := range rows {
		if i >= lower {
			break
		}
		row := y.rows[i]
		steps = append(steps, step{row.weight * values[c], row.first, row.end})
	}
	r.follow(steps, y.x, limit)
}

// follow takes the second steps that end below the limit, and cuts the others from the steps' ranges.
func (r *reach) follow(steps []step, m *linalg.Sparse, limit int) {
	ends, values := m.Entries()
	sums, reached := r.sums[:limit], r.reached[:0]
	for k := range steps {
		if k%stepsAhead == 0 {
			fetch(steps[k:min(k+stepsAhead, len(steps))], ends, values)
		}
		s := &steps[k]
		reached = slices.Grow(reached, int(s.end-s.first))
		taken := addBelow(sums, s.weight, ends[s.first:s.end], values[s.first:s.end], reached[len(reached):])
		reached = reached[:len(reached)+taken]
		s.end = s.first + uint32(taken)
	}
	r.steps, r.reached = steps, reached
}

// stepsAhead is the number of steps whose entries follow fetches at once.
const stepsAhead = 32

// fetch brings the first entries of each step into the cache. In so short a loop, many loads wait at once.
//
//go:noinline
func fetch(steps []step, ends []int32, values []float64) (unused uint64) {
	const line = 8 // values in a cache line
	for _, s := range steps {
		if s.first < s.end {
			next := min(s.first+line, s.end-1)
			unused ^= uint64(ends[s.first]^ends[next]) ^ math.Float64bits(values[s.first]+values[next])
		}
	}
	return unused
}

// addBelow adds alpha times a sorted sparse vector to sums, as far as sums reaches.
// It copies the indices that it used into the capacity of used, and returns their number.
func addBelow(sums []float64, alpha float64, indices []int32, values []float64, used []int32) int {
	values, used = values[:len(indices)], used[:len(indices)]
	for k, index := range indices {
		if uint(index) >= uint(len(sums)) {
			return k
		}
		sums[index] += alpha * values[k]
		used[k] = index
	}
	return len(indices)
}
