package rv

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// blockSize alike nodes are shuffled among themselves.
const blockSize = 4

// blockOrder lists the shared nodes so that each block holds alike ones: by
// the rising product of their strengths and, where the user gave the node
// weights, by their pace too. The first block takes the remainder.
func (c *Comparison) blockOrder() []int {
	order, prominence, pace := make([]int, c.Shared), make([]float64, c.Shared), make([]float64, c.Shared)
	for k := range order {
		// Single precision keeps rounding from breaking ties.
		order[k], prominence[k] = k, math.Log(float64(float32(math.Sqrt(c.a.strength(k)*c.b.strength(k)))))
		pace[k] = math.Log(c.a.pace(k)*c.b.pace(k)) / 2
	}
	slices.SortFunc(order, func(k, l int) int { return cmp.Or(cmp.Compare(prominence[k], prominence[l]), l-k) })
	if c.a.givenWeights || c.b.givenWeights {
		halve(order, prominence, pace)
	}
	return order
}

// halve cuts nodes in two along the trait in which they differ most, until blocks are left.
func halve(nodes []int, x, y []float64) {
	if len(nodes) < 2*blockSize {
		return
	}
	by := func(trait []float64) func(k, l int) int {
		return func(k, l int) int { return cmp.Compare(trait[k], trait[l]) }
	}
	spread := func(trait []float64) float64 {
		return trait[slices.MaxFunc(nodes, by(trait))] - trait[slices.MinFunc(nodes, by(trait))]
	}
	if spread(y) > spread(x) {
		slices.SortStableFunc(nodes, by(y))
	} else {
		slices.SortStableFunc(nodes, by(x))
	}
	cut := len(nodes) - len(nodes)/(2*blockSize)*blockSize
	halve(nodes[:cut], x, y)
	halve(nodes[cut:], x, y)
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
