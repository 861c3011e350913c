package rv

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

const (
	// Up to blockSize alike nodes are shuffled among themselves.
	blockSize = 4
	// A block ends before a node with less than a quarter of its first node's prominence, or as unlike in weight.
	// The margin keeps rounding from deciding about exactly a quarter.
	blockFloor = 0.25 * (1 - 1e-6)
	// Among fewer nodes than fewShared, four are seldom alike in two traits, so pairs are shuffled.
	fewShared = 20
)

// block is the places from first to before end, in the order that Comparison.blocks returns.
type block struct{ first, end int }

// blocks lists the shared nodes so that each block holds alike ones. They are alike in prominence,
// the product of their strengths, and in pace too where the user gave the node weights.
func (c *Comparison) blocks() (order []int, blocks []block) {
	order = make([]int, c.Shared)
	prominence := make([]float64, c.Shared)
	for k := range order {
		// Single precision keeps rounding from breaking ties.
		mean := float64(float32(math.Sqrt(c.a.strength(k) * c.b.strength(k))))
		order[k], prominence[k] = k, mean*mean
	}
	byFallingProminence := func(k, l int) int { return cmp.Or(cmp.Compare(prominence[l], prominence[k]), k-l) }
	slices.SortFunc(order, byFallingProminence)
	groups := [][]int{order}
	if c.a.givenWeights || c.b.givenWeights {
		groups = c.groupsOfLikePace(order, prominence)
	}
	isAlike := func(first, k int) bool {
		// h² is the product of the node weights, which differs from prominence only where those were given.
		ratio := min(c.h[first], c.h[k]) / max(c.h[first], c.h[k])
		return min(prominence[k]/prominence[first], ratio*ratio) >= blockFloor
	}
	place := 0
	for _, group := range groups {
		slices.SortFunc(group, byFallingProminence)
		for len(group) > 0 {
			size := 1
			for size < min(blockSize, len(group)) && isAlike(group[0], group[size]) {
				size++
			}
			blocks = append(blocks, block{place, place + size})
			group, place = group[size:], place+size
		}
	}
	return order, blocks
}

// groupsOfLikePace rearranges the nodes, and cuts them into small groups that are alike in both traits.
func (c *Comparison) groupsOfLikePace(nodes []int, prominence []float64) [][]int {
	logProminence, logPace := make([]float64, len(nodes)), make([]float64, len(nodes))
	for k := range nodes {
		logProminence[k] = math.Log(prominence[k])
		logPace[k] = math.Log(c.a.pace(k) * c.b.pace(k))
	}
	size := blockSize
	if len(nodes) < fewShared {
		size = 2
	}
	return halve(nodes, size, logProminence, logPace)
}

// halve sorts nodes by the trait in which they differ most, and cuts them in two.
// It goes on until the groups have the given size. The first takes the remainder.
func halve(nodes []int, size int, x, y []float64) [][]int {
	if len(nodes) < 2*size {
		return [][]int{nodes}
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
	cut := len(nodes) - len(nodes)/(2*size)*size
	return append(halve(nodes[:cut], size, x, y), halve(nodes[cut:], size, x, y)...)
}

func shuffleWithinBlocks(shuffle []int32, blocks []block, random *rand.Rand) {
	for _, b := range blocks {
		for i := b.first; i < b.end; i++ {
			j := b.first + random.IntN(i-b.first+1)
			shuffle[i], shuffle[j] = shuffle[j], int32(i)
		}
	}
}
