package corpus

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func near(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) < 1e-9) {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// TestEachJoinIsTheClosestPairOfClusters replays the tree against the definition of average linkage.
func TestEachJoinIsTheClosestPairOfClusters(t *testing.T) {
	for seed := range uint64(40) {
		n, random := 3+int(seed)%25, rand.New(rand.NewPCG(seed, 1))
		d := make([]float64, n*n)
		for i := range n {
			for j := range i {
				d[i*n+j] = random.Float64()
				if seed%2 == 0 { // many ties
					d[i*n+j] = float64(random.IntN(3)) / 10
				}
				d[j*n+i] = d[i*n+j]
			}
		}
		joins, leaves := averageLinkage(n, slices.Clone(d))
		clusters := map[int][]int{}
		for i := range leaves {
			clusters[i] = []int{i}
		}
		mean := func(p, q []int) (sum float64) {
			for _, i := range p {
				for _, j := range q {
					sum += d[leaves[i]*n+leaves[j]]
				}
			}
			return sum / float64(len(p)*len(q))
		}
		for k, join := range joins {
			least := math.Inf(1)
			for i, p := range clusters {
				for j, q := range clusters {
					if i < j {
						least = min(least, mean(p, q))
					}
				}
			}
			near(t, "height", join.Height, least)
			near(t, "distance of the branches", mean(clusters[join.Left], clusters[join.Right]), least)
			clusters[n+k] = slices.Concat(clusters[join.Left], clusters[join.Right])
			delete(clusters, join.Left)
			delete(clusters, join.Right)
		}
		if !slices.Equal(clusters[2*n-2], points(n)) || !slices.Equal(slices.Sorted(slices.Values(leaves)), points(n)) {
			t.Errorf("seed %d: the leaves %v are not in the tree's order", seed, leaves)
		}
	}
}
