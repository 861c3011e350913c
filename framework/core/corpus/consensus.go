package corpus

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/core/eigen"
	"rvf/framework/core/kernel"
	"rvf/framework/linalg"
	"rvf/internal/parallel"
)

// Blend sums the unit kernels K̂ = K/‖K‖ of versions on the union of their nodes. It takes
// them one at a time, so its memory does not grow with their number.
type Blend struct {
	// Weights sums each node's weights, and Presence counts the versions that have it.
	Weights  []float64
	Presence []int

	versions int
	// squares holds Σ_v Σ_j (K̂_v)²_ij for each node i.
	squares []float64
	// sums[k] is Σ_v contrasts[k][v]·K̂_v. The first contrast is constant, and gives the consensus.
	contrasts [][]float64
	sums      []*linalg.Symmetric
}

// BlendBytes returns the memory of a Blend.
func BlendBytes(nodes, contrasts int) int64 { return int64(2+contrasts) * linalg.SymmetricBytes(nodes) }

// NewBlend starts a blend of some versions. Each contrast has a coefficient for each of them.
func NewBlend(nodes, versions int, contrasts [][]float64) *Blend {
	mean := slices.Repeat([]float64{1 / float64(versions)}, versions)
	b := &Blend{
		Weights: make([]float64, nodes), Presence: make([]int, nodes), squares: make([]float64, nodes),
		contrasts: append([][]float64{mean}, contrasts...),
	}
	for range b.contrasts {
		b.sums = append(b.sums, linalg.NewSymmetric(nodes))
	}
	return b
}

// Add takes the next version. Its nodes have the given places in the union, which ascend.
func (b *Blend) Add(k *kernel.Kernel, places []int32) {
	for i, place := range places {
		b.Weights[place] += k.Weights[i]
		b.Presence[place]++
		b.squares[place] += k.RowSquares[i] / (k.Norm * k.Norm)
	}
	parallel.Lanes(len(places), func(first, end int) struct{} {
		buffer := make([]float64, end)
		for i := first; i < end; i++ {
			row := buffer[:i+1]
			k.Row(row, i)
			for c, sum := range b.sums {
				to, factor := sum.Row(int(places[i])), b.contrasts[c][b.versions]/k.Norm
				for j, place := range places[:len(row)] {
					to[place] += factor * row[j]
				}
			}
		}
		return struct{}{}
	})
	b.versions++
}

// Release hands the memory back at once.
func (b *Blend) Release() {
	for _, sum := range b.sums {
		sum.Release()
	}
}

// Variation returns (1/V) Σ_v Σ_j (K̂_v − K̄)²_ij for each node i.
func (b *Blend) Variation() []float64 {
	variation := b.rowSquares(b.sums[:1])
	for i, ofMean := range variation {
		meanSquare := b.squares[i] / float64(b.versions)
		variation[i] = meanSquare - ofMean
		if variation[i] < sameVersion*meanSquare {
			variation[i] = 0
		}
	}
	return variation
}

// Effect returns each node's sum of squares along the contrasts from first up to end. For
// the Effect of a Design these add up to tr((H₁ − H₀)G).
func (b *Blend) Effect(first, end int) []float64 { return b.rowSquares(b.sums[1+first : 1+end]) }

// rowSquares returns Σ_j S_ij² for each row i, added over the matrices.
func (b *Blend) rowSquares(matrices []*linalg.Symmetric) []float64 {
	squares := make([]float64, len(b.squares))
	for _, s := range matrices {
		for i := range squares {
			row := s.Row(i)
			for j, v := range row[:i] {
				squares[j] += v * v
			}
			squares[i] += linalg.Dot(row, row)
		}
	}
	return squares
}

// Plane is the MDS of the consensus under the mean node weights f̄: the nodes at
// √λ u_i/√f̄_i on the first two axes, and those axes' shares of the inertia.
func (b *Blend) Plane() (points [][2]float64, explained [2]float64) {
	mean := b.sums[0]
	points = make([][2]float64, mean.Len())
	axes := eigen.Scaled{A: mean, D: slices.Repeat([]float64{1}, mean.Len())}.Leading(len(explained))
	for axis, value := range axes.Values {
		value = max(0, value)
		explained[axis] = min(1, value/mean.Trace())
		u := axes.Vectors.Row(axis)
		// The sign of an eigenvector is free. Its largest entry is made positive.
		length := math.Copysign(math.Sqrt(value), floats.Max(u)+floats.Min(u))
		for i, weight := range b.Weights {
			if weight > 0 {
				points[i][axis] = length * u[i] / math.Sqrt(weight/float64(b.versions))
			}
		}
	}
	return points, explained
}
