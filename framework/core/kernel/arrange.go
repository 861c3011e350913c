package kernel

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/linalg"
	"rvf/internal/parallel"
)

// column describes one coordinate of all the nodes.
type column struct {
	count           int32
	mean, square    float64 // Σ f x and Σ f x²
	least, greatest float64 // of the stored values
}

// arrange returns the same configuration as points stores it: scaled by a power of 2, with its origin
// near the centroid, its columns in order of rising count, and each row in the order of its columns.
func arrange(x *linalg.Sparse, f []float64) (arranged *linalg.Sparse, logScale float64, err error) {
	n, dimensions := x.Dims()
	_, values := x.Entries()
	_, exponent := math.Frexp(floats.Norm(values, math.Inf(1)))
	exponent = max(exponent, -1000)
	scale := math.Ldexp(1, -exponent)
	columns := describeColumns(x, scale, f)
	if !slices.ContainsFunc(columns, func(c column) bool { return c.varies(n) }) {
		return nil, 0, errOnePoint
	}

	// A centred column is full, so those come last, and every row ends with them.
	centred := worthCentring(columns, n, len(values)/4+n)
	counts := make([]int32, dimensions)
	for j, c := range columns {
		counts[j] = c.count
	}
	for _, j := range centred {
		counts[j] = int32(n + 1)
	}
	place := make([]int32, dimensions)
	order := byRisingCount(counts)
	for to, j := range order {
		place[j] = int32(to)
	}
	firstCentred := int32(dimensions - len(centred))
	lengths := make([]int32, n)
	eachRow(x, func(i int, from []int32, _ []float64) {
		lengths[i] = int32(len(centred))
		for _, j := range from {
			if place[j] < firstCentred {
				lengths[i]++
			}
		}
	})

	arranged = linalg.NewSparse(lengths, dimensions)
	parallel.Ranges(n, func(first, end int) {
		var keys []uint64 // an entry's new column, then its old position
		for i := first; i < end; i++ {
			fromColumns, fromValues := x.Row(i)
			keys = keys[:0]
			for k, j := range fromColumns {
				keys = append(keys, uint64(place[j])<<32|uint64(k))
			}
			slices.Sort(keys)
			toColumns, toValues := arranged.Row(i)
			plain := len(toColumns) - len(centred)
			for k, j := range order[firstCentred:] {
				toColumns[plain+k], toValues[plain+k] = place[j], -columns[j].mean
			}
			for k, key := range keys {
				to := int32(key >> 32)
				if to >= firstCentred {
					k = plain + int(to-firstCentred)
				}
				toColumns[k] = to
				toValues[k] += scale * fromValues[uint32(key)]
			}
		}
	})
	return arranged, 2 * float64(exponent) * math.Ln2, nil
}

func describeColumns(x *linalg.Sparse, scale float64, f []float64) []column {
	_, dimensions := x.Dims()
	columns := slices.Repeat([]column{{least: math.Inf(1), greatest: math.Inf(-1)}}, dimensions)
	eachRow(x, func(i int, from []int32, values []float64) {
		for k, j := range from {
			c, v := &columns[j], scale*values[k]
			c.count++
			c.mean += f[i] * v
			c.square += f[i] * v * v
			c.least, c.greatest = min(c.least, v), max(c.greatest, v)
		}
	})
	return columns
}

// varies reports whether the n nodes differ in this coordinate by more than rounding.
func (c column) varies(n int) bool {
	if int(c.count) < n {
		c.least, c.greatest = min(c.least, 0), max(c.greatest, 0)
	}
	return c.greatest-c.least > sameValue*math.Abs(c.greatest)
}

// worthCentring lists the columns whose mean exceeds their spread, which would cancel in B.
// Centring fills a column, so it takes the largest means first, and adds at most budget entries.
func worthCentring(columns []column, n, budget int) (centred []int) {
	var distant []int
	for j, c := range columns {
		if 2*c.mean*c.mean > c.square {
			distant = append(distant, j)
		}
	}
	slices.SortStableFunc(distant, func(j, k int) int {
		return cmp.Compare(math.Abs(columns[k].mean), math.Abs(columns[j].mean))
	})
	for _, j := range distant {
		if added := n - int(columns[j].count); added <= budget {
			budget -= added
			centred = append(centred, j)
		}
	}
	return centred
}

// byRisingCount returns the indices of counts in stable order.
func byRisingCount(counts []int32) []int32 {
	next := make([]int32, slices.Max(counts)+2)
	for _, count := range counts {
		next[count+1]++
	}
	for count := 1; count < len(next); count++ {
		next[count] += next[count-1]
	}
	order := make([]int32, len(counts))
	for i, count := range counts {
		order[next[count]] = int32(i)
		next[count]++
	}
	return order
}
