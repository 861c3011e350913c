package rv

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/linalg"
	"rvf/internal/parallel"
)

// batchEntries bounds the shuffles held at once.
const batchEntries = 1 << 22

// Test is the permutation test of r.
type Test struct {
	P float64
	// Draws are the values of r under the shuffles.
	Draws []float64
}

// Test shuffles the nodes of R_B within blocks of alike nodes. R must be defined.
func (c *Comparison) Test(permutations int, random *rand.Rand) Test {
	m := c.Shared
	order, blocks := c.blocks()
	a, b := c.a.residuals(order, c.h), c.b.residuals(order, c.h)
	// The first product is that of no shuffle. Each draw is r plus the change from it.
	products := make([]float64, 1+permutations)
	shuffles := make([]int32, min(len(products), max(1, batchEntries/m))*m)
	for i := range m {
		shuffles[i] = int32(i)
	}
	drawn := 1
	for batch := range slices.Chunk(products, len(shuffles)/m) {
		for ; drawn < len(batch); drawn++ {
			shuffleWithinBlocks(shuffles[drawn*m:][:m], blocks, random)
		}
		drawn = 0
		for _, lane := range parallel.Lanes(m, func(first, end int) []float64 {
			return shuffledProducts(a, b, blocks, shuffles[:len(batch)*m], first, end)
		}) {
			linalg.Axpy(1/(math.Sqrt(c.relations.aa)*math.Sqrt(c.relations.bb)), lane, batch)
		}
	}
	draws := products[1:]
	floats.AddConst(c.R-products[0], draws)
	atLeast := floats.Count(func(r float64) bool { return r >= c.R-resolution }, draws)
	return Test{P: float64(1+atLeast) / float64(1+permutations), Draws: draws}
}

// shuffledProducts returns, for each shuffle, the part of ⟨R_A, R_B⟩ due to
// the blocks of rows that start in [from, to). A block's rows are built once,
// and serve every shuffle from the cache.
func shuffledProducts(ra, rb *residuals, blocks []block, shuffles []int32, from, to int) []float64 {
	m := len(ra.nodes)
	sums := make([]float64, len(shuffles)/m)
	a, b := linalg.NewMatrix(blockSize, m), linalg.NewMatrix(blockSize, m)
	for _, rows := range blocks {
		first, end := rows.first, rows.end
		if first < from || first >= to {
			continue
		}
		for i := range end - first {
			ra.row(a.Row(i)[:end], first+i)
			rb.row(b.Row(i)[:end], first+i)
			// Pairs before the block stand for their mirror images too.
			floats.Scale(2, a.Row(i)[:first])
		}
		for d := range sums {
			sums[d] += blockProduct(a, b, shuffles[d*m:][:end], first)
		}
	}
	return sums
}

// blockProduct returns Σ a_ij b_σ(i)σ(j) over the rows from first on.
func blockProduct(a, b linalg.Matrix, shuffle []int32, first int) float64 {
	n := len(shuffle)
	rows := func(i int) (x, y []float64) { return a.Row(i)[:n], b.Row(int(shuffle[first+i]) - first)[:n] }
	var sum float64
	if n-first < blockSize {
		for i := range n - first {
			x, y := rows(i)
			for j, k := range shuffle {
				sum += x[j] * y[k]
			}
		}
		return sum
	}
	a0, b0 := rows(0)
	a1, b1 := rows(1)
	a2, b2 := rows(2)
	a3, b3 := rows(3)
	for j, k := range shuffle {
		sum += (a0[j]*b0[k] + a1[j]*b1[k]) + (a2[j]*b2[k] + a3[j]*b3[k])
	}
	return sum
}
