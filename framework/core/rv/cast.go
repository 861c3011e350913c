package rv

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/core/kernel"
)

// castLimit is the configuration D_ij = 1/w_i + 1/w_j that remains as relations
// fade. Its scalar products are δ_ij/w_i + e_i + e_j.
type castLimit struct {
	inverse, e []float64
	norm       float64
}

func newCastLimit(k *kernel.Kernel) *castLimit {
	if k.CastWeights == nil {
		return nil
	}
	n, f := k.Len(), k.Weights
	limit := &castLimit{inverse: make([]float64, n), e: make([]float64, n)}
	all, total := make([]int32, n), floats.Sum(k.CastWeights)
	for i, w := range k.CastWeights {
		all[i], limit.inverse[i] = int32(i), total/w
		limit.e[i] = -f[i] * limit.inverse[i]
	}
	floats.AddConst(-floats.Dot(f, limit.e)/2, limit.e)
	limit.norm = math.Sqrt(limit.cross(limit, all, all, f))
	return limit
}

// cross returns Σ_ij h_i h_j B_ij B′_ij in O(n), for weights h that sum to 1.
func (x *castLimit) cross(y *castLimit, inX, inY []int32, h []float64) float64 {
	var sum, meanX, meanY float64
	for k, weight := range h {
		dx, ex, dy, ey := weight*x.inverse[inX[k]], x.e[inX[k]], weight*y.inverse[inY[k]], y.e[inY[k]]
		sum += dx*dy + 2*weight*(dx*ey+dy*ex+ex*ey)
		meanX, meanY = meanX+weight*ex, meanY+weight*ey
	}
	return sum + 2*meanX*meanY
}

// castOnly returns RV₀, the RV of the two limits.
func (o *overlap) castOnly() float64 {
	a, b := o.a.cast, o.b.cast
	if a == nil || b == nil {
		return undefined
	}
	return min(o.z*o.z*a.cross(b, o.a.nodes, o.b.nodes, o.h)/(a.norm*b.norm), 1)
}
