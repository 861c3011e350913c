package rv

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"rvf/framework/graph"
	"rvf/framework/linalg"
	"rvf/framework/parallel"
)

const (
	// blockSize nodes of like prominence are shuffled among themselves.
	blockSize = 4
	// batchEntries bounds the shuffles held at once.
	batchEntries = 1 << 22
)

// Test is the permutation test of r.
type Test struct {
	P float64
	// Draws are the values of r under the shuffles.
	Draws []float64
}

// Test shuffles the nodes of R_B within blocks of like prominence. R must be defined.
func (c *Comparison) Test(permutations int, random *rand.Rand) Test {
	m, order := c.Shared, c.byProminence()
	draws := make([]float64, permutations)
	shuffles := make([]int32, min(permutations, max(1, batchEntries/m))*m)
	for batch := range slices.Chunk(draws, len(shuffles)/m) {
		for d := range batch {
			shuffleWithinBlocks(shuffles[d*m:][:m], random)
		}
		for _, lane := range parallel.Lanes(m, func(first, end int) []float64 {
			return c.shuffledProducts(order, shuffles[:len(batch)*m], first, end)
		}) {
			linalg.Axpy(1/(math.Sqrt(c.relations.aa)*math.Sqrt(c.relations.bb)), lane, batch)
		}
	}
	atLeast := 0
	for _, r := range draws {
		if r >= c.R-resolution {
			atLeast++
		}
	}
	return Test{P: float64(1+atLeast) / float64(1+permutations), Draws: draws}
}

// byProminence orders the shared nodes by the rising product of their
// strengths. The least prominent block, now the first, takes the remainder.
func (c *Comparison) byProminence() []int {
	order, prominence := make([]int, c.Shared), make([]float32, c.Shared)
	for k := range order {
		// Single precision keeps rounding from breaking ties.
		order[k], prominence[k] = k, float32(math.Sqrt(c.a.strengths[c.a.nodes[k]]*c.b.strengths[c.b.nodes[k]]))
	}
	slices.SortFunc(order, func(k, l int) int { return cmp.Or(cmp.Compare(prominence[k], prominence[l]), l-k) })
	return order
}

// blockEnd returns the end of the block that starts at first, among m nodes.
func blockEnd(first, m int) int {
	if first == 0 {
		return blockSize + m%blockSize
	}
	return first + blockSize
}

func shuffleWithinBlocks(shuffle []int32, random *rand.Rand) {
	for first := 0; first < len(shuffle); first = blockEnd(first, len(shuffle)) {
		block := shuffle[first:blockEnd(first, len(shuffle))]
		for i := range block {
			j := random.IntN(i + 1)
			block[i], block[j] = block[j], int32(first+i)
		}
	}
}

// shuffledProducts returns, for each shuffle, the part of ⟨R_A, R_B⟩ due to
// the blocks of rows that start in [from, to). A block's rows of R_A and R_B are
// built once and serve every shuffle from the cache.
func (c *Comparison) shuffledProducts(order []int, shuffles []int32, from, to int) []float64 {
	m, roots := c.Shared, graph.Roots(c.h)
	sums := make([]float64, len(shuffles)/m)
	a, b := linalg.NewMatrix(2*blockSize, m), linalg.NewMatrix(2*blockSize, m)
	for first := 0; first < to; first = blockEnd(first, m) {
		if first < from {
			continue
		}
		end := blockEnd(first, m)
		for i := first; i < end; i++ {
			c.a.residuals(a.Row(i - first)[:end], order[i], order, c.fitA, roots)
			c.b.residuals(b.Row(i - first)[:end], order[i], order, c.fitB, roots)
			// Pairs before the block stand for their mirror images too.
			linalg.Axpy(1, a.Row(i - first)[:first], a.Row(i-first))
		}
		for d := range sums {
			shuffle := shuffles[d*m:][:end]
			sums[d] += blockProduct(a, b, shuffle, first)
		}
	}
	return sums
}

// blockProduct returns Σ a_ij b_σ(i)σ(j) over the rows from first on.
func blockProduct(a, b linalg.Matrix, shuffle []int32, first int) float64 {
	n := len(shuffle)
	rows := func(i int) (x, y []float64) { return a.Row(i)[:n], b.Row(int(shuffle[first+i]) - first)[:n] }
	a0, b0 := rows(0)
	a1, b1 := rows(1)
	a2, b2 := rows(2)
	a3, b3 := rows(3)
	var sum float64
	for j, k := range shuffle {
		sum += (a0[j]*b0[k] + a1[j]*b1[k]) + (a2[j]*b2[k] + a3[j]*b3[k])
	}
	for i := blockSize; i < n-first; i++ {
		x, y := rows(i)
		for j, k := range shuffle {
			sum += x[j] * y[k]
		}
	}
	return sum
}

// residuals fills dst with row k of R, at the columns that order lists.
func (s *side) residuals(dst []float64, k int, order []int, fit, roots []float64) {
	for j, l := range order[:len(dst)] {
		dst[j] = roots[k] * roots[l] * (s.B.At(int(s.nodes[k]), int(s.nodes[l])) - fit[k] - fit[l])
		if l == k {
			dst[j] = 0
		}
	}
}
