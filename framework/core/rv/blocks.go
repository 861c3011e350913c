package rv

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// blockSize alike nodes are shuffled among themselves.
	blockSize = 4
	// Among fewer nodes than fewShared, four are seldom alike in two traits, so half blocks are shuffled.
	fewShared = 20
)

func (c *Comparison) hasGivenWeights() bool { return c.a.givenWeights || c.b.givenWeights }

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
	if c.hasGivenWeights() {
		halve(order, prominence, pace)
	}
	return order
}

// halve sorts nodes by the trait in which they differ most and cuts them in two, until blocks are left.
func halve(nodes []int, x, y []float64) {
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
	if len(nodes) < 2*blockSize {
		return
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

// shuffleWithinBlocks shuffles each block or, if inHalves, each half of it.
func shuffleWithinBlocks(shuffle []int32, inHalves bool, random *rand.Rand) {
	permute := func(first, end int) {
		for i := first; i < end; i++ {
			j := first + random.IntN(i-first+1)
			shuffle[i], shuffle[j] = shuffle[j], int32(i)
		}
	}
	for first := 0; first < len(shuffle); first = blockEnd(first, len(shuffle)) {
		cut, end := first, blockEnd(first, len(shuffle))
		if inHalves {
			cut = (first + end) / 2
		}
		permute(first, cut)
		permute(cut, end)
	}
}
