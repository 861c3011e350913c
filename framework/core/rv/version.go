// Package rv compares two kernels by the generalized weighted RV coefficient,
// and says what its value means. An undefined value is NaN.
package rv

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/core/kernel"
	"rvf/framework/linalg"
)

// Version is one network under one distance.
type Version struct {
	*kernel.Kernel
	// ids identify the nodes across versions, and ascend.
	ids []int32
	// strengths are the nodes' shares of the edge weights.
	strengths []float64
	// givenWeights is set where the node weights are neither those nor uniform.
	givenWeights bool
	roots        []float64
	// square is the whole of B, for a kernel that is small enough to hold it. Otherwise it has no rows.
	square linalg.Matrix
	cast   *castLimit
}

// NewVersion prepares a kernel for comparison. Nodes of two versions are the
// same where their ids are, and ids must ascend. Strengths sum to 1.
func NewVersion(k *kernel.Kernel, ids []int32, strengths []float64) *Version {
	byStrength := floats.EqualApprox(k.Weights, strengths, 1e-12)
	uniform := floats.Min(k.Weights) == floats.Max(k.Weights)
	return &Version{
		Kernel: k, square: k.Square(), ids: ids, strengths: strengths, roots: k.Roots(), cast: newCastLimit(k),
		givenWeights: !byStrength && !uniform,
	}
}

// overlap is what two versions share.
type overlap struct {
	a, b side
	// z = Σ √(f g), and the compromise weights are h = √(f g)/z.
	z float64
	h []float64
}

// side is one version's part in an overlap.
type side struct {
	*Version
	// nodes are the shared nodes' indices in the version.
	nodes []int32
	// On the shared nodes: means = B h, the diagonal of B, and delta = hᵀB h.
	means, diagonal []float64
	delta           float64
	// fit gives the additive part v_i + v_j of B.
	fit []float64
	// block is B among the shared nodes, unless the comparison works on coordinates.
	block kernel.Block
	// rounding is the error of a sum of squares of B, where that is a difference of larger sums.
	rounding float64
}

func newOverlap(a, b *Version, scratch *Scratch) overlap {
	most := min(a.Len(), b.Len())
	inA, inB, h := scratch.indices.take(most), scratch.indices.take(most), scratch.numbers.take(most)
	var m int
	var z float64
	// Each step is written whether it counts or not, since a branch on the ids would often be mispredicted.
	for i, j := 0, 0; i < len(a.ids) && j < len(b.ids); {
		inA[m], inB[m] = int32(i), int32(j)
		stepA, stepB := oneIf(a.ids[i] <= b.ids[j]), oneIf(b.ids[j] <= a.ids[i])
		i, j, m = i+stepA, j+stepB, m+stepA*stepB
	}
	for k := range m {
		h[k] = a.roots[inA[k]] * b.roots[inB[k]]
		z += h[k]
	}
	floats.Scale(1/z, h[:m])
	return overlap{a: side{Version: a, nodes: inA[:m]}, b: side{Version: b, nodes: inB[:m]}, z: z, h: h[:m]}
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// eachNode visits the union of the nodes in order, with −1 for an absent one.
func eachNode(a, b *Version, visit func(i, j int)) {
	for i, j := 0, 0; i < len(a.ids) || j < len(b.ids); {
		switch {
		case j == len(b.ids) || i < len(a.ids) && a.ids[i] < b.ids[j]:
			visit(i, -1)
			i++
		case i == len(a.ids) || b.ids[j] < a.ids[i]:
			visit(-1, j)
			j++
		default:
			visit(i, j)
			i, j = i+1, j+1
		}
	}
}

// strength is that of shared node k. One without edges counts as very weak.
func (s *side) strength(k int) float64 { return max(s.strengths[s.nodes[k]], 1e-30) }

// pace is strength over weight: the rate at which diffusion leaves shared node k.
func (s *side) pace(k int) float64 { return s.strength(k) / s.Weights[s.nodes[k]] }

var undefined = math.NaN()
