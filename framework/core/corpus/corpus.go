// Package corpus derives what holds for many versions together: their tree,
// map and consensus, whether a trait explains their differences, how alike two
// distances rank the pairs, and p-values adjusted for the number of tests.
package corpus

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Pair is the RV of two versions, which are numbered A < B.
type Pair struct {
	A, B int32
	RV   float64
}

// FullyCompared returns versions that were all compared with each other. Where
// pairs are missing, it leaves out the version that lacks most, until none lacks any.
func FullyCompared(versions int, pairs []Pair) (members []int32) {
	partners := make([]int, versions)
	for _, pair := range pairs {
		partners[pair.A]++
		partners[pair.B]++
	}
	for v, count := range partners {
		if count > 0 {
			members = append(members, int32(v))
		}
	}
	if len(pairs) < len(members) { // a chain or a star of pairs holds no triangle
		return nil
	}
	for len(members) > 0 {
		least := slices.MinFunc(members, func(u, v int32) int { return partners[u] - partners[v] })
		if partners[least] >= len(members)-1 {
			break
		}
		members = slices.DeleteFunc(members, func(v int32) bool { return v == least })
		for _, pair := range pairs {
			if pair.A == least || pair.B == least {
				partners[pair.A]--
				partners[pair.B]--
			}
		}
	}
	return members
}

// Table is the full matrix of RV between versions.
type Table struct {
	n  int
	rv []float64
}

// NewTable numbers the members from 0, in their order. It reports whether every pair of them was given.
func NewTable(members []int32, pairs []Pair) (t Table, complete bool) {
	n := len(members)
	t = Table{n: n, rv: make([]float64, n*n)}
	place := slices.Repeat([]int{-1}, int(slices.Max(members))+1)
	for i, v := range members {
		place[v] = i
		t.rv[i*n+i] = 1
	}
	missing := n * (n - 1) / 2
	for _, pair := range pairs {
		if int(pair.B) >= len(place) {
			continue
		}
		if i, j := place[pair.A], place[pair.B]; i >= 0 && j >= 0 {
			t.rv[i*n+j], t.rv[j*n+i] = pair.RV, pair.RV
			missing--
		}
	}
	return t, missing == 0
}

// Row returns the RV of version v with each version.
func (t Table) Row(v int) []float64 { return t.rv[v*t.n:][:t.n] }

// squaredDistance is 2(1 − RV) = ‖K̂_A − K̂_B‖². Rounding can put an RV above 1.
func squaredDistance(rv float64) float64 { return max(0, 2*(1-rv)) }

// Nearest lists up to count other versions, by their falling RV with version v.
func (t Table) Nearest(v, count int) []int {
	row, best := t.Row(v), make([]int, 0, count+1)
	for other, rv := range row {
		at := len(best)
		for at > 0 && row[best[at-1]] < rv {
			at--
		}
		if other != v && at < count {
			best = slices.Insert(best, at, other)
			best = best[:min(len(best), count)]
		}
	}
	return best
}

// Likeness returns each version's RV with the consensus K̄. It needs no kernel, since
// ⟨K̂_v, K̄⟩ is the mean of row v, and ‖K̄‖² is the mean of the table.
func (t Table) Likeness() []float64 {
	sums := make([]float64, t.n)
	for v := range sums {
		sums[v] = floats.Sum(t.Row(v))
	}
	norm := math.Sqrt(floats.Sum(sums))
	for v, sum := range sums {
		sums[v] = min(1, sum/norm)
	}
	return sums
}

// Spread is the mean of 1 − RV over the pairs of a group, which equals the unbiased
// variance Σ‖K̂_v − K̄‖²/(n − 1) of its unit kernels. It is NaN for a single version.
func (t Table) Spread(group []int) float64 {
	var sum float64
	for k, u := range group {
		for _, v := range group[:k] {
			sum += squaredDistance(t.Row(u)[v])
		}
	}
	return sum / float64(len(group)*(len(group)-1))
}
