package corpus

import (
	"cmp"
	"math"
	"slices"
)

// Join merges two branches. With n versions, a branch below n is that leaf, and branch n + k is the k-th join.
type Join struct {
	Left, Right int
	Height      float64
}

// Tree is average linkage on √(2(1 − RV)). It returns the joins, lowest first, and the version at each leaf.
func (t Table) Tree() (joins []Join, leaves []int) {
	distances := make([]float64, len(t.rv))
	for i, rv := range t.rv {
		distances[i] = math.Sqrt(squaredDistance(rv))
	}
	return averageLinkage(t.n, distances)
}

// averageLinkage clusters n points from their n×n distances, which it
// overwrites. It returns the joins, lowest first, and the points in the order
// of the leaves, to which the joins refer. Of two branches, the one that holds
// the earlier point comes first.
func averageLinkage(n int, distances []float64) (joins []Join, leaves []int) {
	merges := nearestNeighbourChain(n, distances)
	slices.SortStableFunc(merges, func(p, q merge) int { return cmp.Compare(p.height, q.height) })

	// Each cluster is a list that starts at its lowest point.
	next, last := slices.Repeat([]int{-1}, n), points(n)
	for _, m := range merges {
		next[last[m.low]], last[m.low] = m.high, last[m.high]
	}
	branch := make([]int, n)
	for point := 0; point >= 0; point = next[point] {
		branch[point], leaves = len(leaves), append(leaves, point)
	}
	for k, m := range merges {
		joins = append(joins, Join{Left: branch[m.low], Right: branch[m.high], Height: m.height})
		branch[m.low] = n + k
	}
	return joins, leaves
}

// merge joins two clusters, each known by its lowest point.
type merge struct {
	low, high int
	height    float64
}

// nearestNeighbourChain walks from cluster to nearest cluster until two are
// each other's nearest, and merges them. A merge brings no other cluster
// nearer, so the rest of the walk stays valid and the whole costs O(n²).
func nearestNeighbourChain(n int, d []float64) (merges []merge) {
	active, size, height := points(n), slices.Repeat([]float64{1}, n), make([]float64, n)
	var chain []int
	for len(active) > 1 {
		if len(chain) == 0 {
			chain = append(chain, active[0])
		}
		tip, previous := chain[len(chain)-1], -1
		if len(chain) > 1 {
			previous = chain[len(chain)-2]
		}
		row, nearest := d[tip*n:][:n], previous // the previous link wins ties, or the walk could circle
		for _, other := range active {
			if other != tip && (nearest < 0 || row[other] < row[nearest]) {
				nearest = other
			}
		}
		if nearest != previous {
			chain = append(chain, nearest)
			continue
		}
		chain = chain[:len(chain)-2]
		low, high := min(tip, nearest), max(tip, nearest)
		height[low] = max(row[nearest], height[low], height[high]) // never below its branches, even by rounding
		merges = append(merges, merge{low, high, height[low]})

		active = slices.DeleteFunc(active, func(cluster int) bool { return cluster == high })
		size[low] += size[high]
		share := size[high] / size[low]
		for _, other := range active {
			// In this form the mean cannot round to below both its terms.
			mean := d[low*n+other] + share*(d[high*n+other]-d[low*n+other])
			d[low*n+other], d[other*n+low] = mean, mean
		}
	}
	return merges
}

// points returns 0, 1, …, n − 1.
func points(n int) []int {
	list := make([]int, n)
	for i := range list {
		list[i] = i
	}
	return list
}
