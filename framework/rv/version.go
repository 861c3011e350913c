// Package rv compares two kernels by the generalized weighted RV coefficient,
// and says what its value means. An undefined value is NaN.
package rv

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/kernel"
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
	cast         *castLimit
}

// NewVersion prepares a kernel for comparison. Nodes of two versions are the
// same where their ids are, and ids must ascend. Strengths sum to 1.
func NewVersion(k *kernel.Kernel, ids []int32, strengths []float64) *Version {
	return &Version{
		Kernel: k, ids: ids, strengths: strengths, roots: k.Roots(), cast: newCastLimit(k),
		givenWeights: !floats.EqualApprox(k.Weights, strengths, 1e-12) && floats.Min(k.Weights) != floats.Max(k.Weights),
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
}

func newOverlap(a, b *Version) *overlap {
	most := min(a.Len(), b.Len())
	o := &overlap{
		a: side{Version: a, nodes: make([]int32, 0, most)},
		b: side{Version: b, nodes: make([]int32, 0, most)},
		h: make([]float64, 0, most),
	}
	eachNode(a, b, func(i, j int) {
		if i >= 0 && j >= 0 {
			o.a.nodes, o.b.nodes = append(o.a.nodes, int32(i)), append(o.b.nodes, int32(j))
			o.h = append(o.h, a.roots[i]*b.roots[j])
			o.z += a.roots[i] * b.roots[j]
		}
	})
	for k := range o.h {
		o.h[k] /= o.z
	}
	return o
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

// locate finds the centroid of h among the version's own points.
func (s *side) locate(h []float64) {
	buffer := make([]float64, s.Len()+2*len(h))
	padded := buffer[:s.Len()]
	s.means, s.diagonal = buffer[s.Len():][:len(h)], buffer[s.Len()+len(h):]
	for k, i := range s.nodes {
		padded[i] = h[k]
	}
	means := s.B.MulVec(padded)
	for k, i := range s.nodes {
		s.means[k], s.diagonal[k] = means[i], s.B.Row(int(i))[i]
	}
	s.delta = linalg.Dot(s.means, h)
}

// gather copies the shared entries of the row of shared node k, up to the diagonal.
func (s *side) gather(dst []float64, k int) {
	row, nodes := s.B.Row(int(s.nodes[k])), s.nodes[:k]
	dst = dst[:len(nodes)]
	for l, j := range nodes {
		dst[l] = row[j]
	}
}

// strength is that of shared node k. One without edges counts as very weak.
func (s *side) strength(k int) float64 { return max(s.strengths[s.nodes[k]], 1e-30) }

// pace is strength over weight: the rate at which diffusion leaves shared node k.
func (s *side) pace(k int) float64 { return s.strength(k) / s.Weights[s.nodes[k]] }

var undefined = math.NaN()
