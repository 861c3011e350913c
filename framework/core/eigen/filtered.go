package eigen

import (
	"math"
	"math/rand/v2"

	"rvf/framework/internal/bulk"
	"rvf/framework/linalg"
	"rvf/internal/parallel"
)

const (
	// mostGrowth bounds how far one filter may favour the first eigenvector, lest it drown the others.
	mostGrowth = 1e10
	// leastGap keeps the damped interval below the wanted eigenvalues where the whole block has one eigenvalue.
	leastGap = 0.002
	// Above veryLarge rows, each pass counts. Vectors of six digits still give eigenvalues of about twelve.
	veryLarge, looseTolerance = 20_000, 1e-6
)

// LeadingOfLarge is Leading for a positive semi-definite operator that is cheap beside its size, so that
// a Lanczos basis would take most of the time and memory. No eigenvalue may exceed ceiling. The operator
// gets whole blocks of linalg.BlockWidth columns.
//
// It is Zhou and Saad's subspace iteration. A Chebyshev polynomial damps the eigenvalues between 0 and
// the block's lowest, and needs three blocks and no orthogonalisation meanwhile.
func LeadingOfLarge(apply Operator, n, count, passes int, ceiling float64) Pairs {
	s := subspace{apply: apply, n: n, width: min(linalg.Padded(count+2), n), random: rand.New(rand.NewPCG(1, 1))}
	s.tolerance = tolerance
	if n > veryLarge {
		s.tolerance = looseTolerance
	}
	for _, block := range []*[]float64{&s.vectors, &s.images, &s.spare} {
		*block = bulk.Make[float64](n * linalg.Padded(s.width))
	}
	fillRandom(s.vectors, s.random)
	for used := 1; ; used++ {
		values, pairs := s.rayleighRitz(count)
		if pairs.Converged == count || used >= passes {
			pairs.Vectors = linalg.View(count, n, n, s.spare)
			pairs.Vectors.Copy(s.columns(s.vectors).ColRange(0, count).T())
			bulk.Release(s.vectors)
			bulk.Release(s.images)
			return pairs
		}
		if used > 1 {
			ceiling = values[0] + pairs.Residuals[0]
		}
		cut := max(min(values[s.width-1], (1-leastGap)*values[count-1]), noise*values[0])
		// The filter multiplies an eigenvector by about exp(degree·rate).
		rate := func(value float64) float64 { return math.Acosh(max(2*value/cut-1, 1+noise)) }
		var needed float64
		for k, residual := range pairs.Residuals {
			needed = max(needed, math.Log(4*residual/pairs.allowed(k, s.tolerance))/rate(values[k]))
		}
		// The cut is a poor estimate at first, so no filter is much longer than all before it.
		degree := int(min(needed+1, math.Log(mostGrowth)/rate(ceiling), float64(used+2), float64(passes-used)))
		s.filter(max(degree, 1), cut)
		used += max(degree, 1) - 1
	}
}

// subspace holds vectors and their images as the columns of two blocks.
type subspace struct {
	apply                  Operator
	n, width               int
	vectors, images, spare []float64
	tolerance              float64
	random                 *rand.Rand
}

func (s *subspace) columns(block []float64) linalg.Matrix {
	return linalg.View(s.n, s.width, linalg.Padded(s.width), block)
}

func (s *subspace) multiply(dst, block []float64) {
	padded := linalg.Padded(s.width)
	s.apply(linalg.View(s.n, padded, padded, dst), linalg.View(s.n, padded, padded, block))
}

// rayleighRitz turns the vectors into the best eigenvectors that they span, and finds their images.
// It returns all their values, and the leading pairs without their vectors.
func (s *subspace) rayleighRitz(count int) (values []float64, pairs Pairs) {
	rows := linalg.View(s.width, s.n, s.n, s.spare)
	rows.Copy(s.columns(s.vectors).T())
	for k := range s.width {
		// A unit vector that keeps half its length through a projection is orthogonal to working precision.
		for length := min(orthonormalizeRow(rows, k), 0.1); length < 0.5; length = orthonormalizeRow(rows, k) {
			if length == 0 {
				fillRandom(rows.Row(k), s.random)
			}
		}
	}
	s.columns(s.vectors).Copy(rows.T())
	s.multiply(s.images, s.vectors)

	products, projected := linalg.NewMatrix(s.width, s.width), linalg.NewSymmetric(s.width)
	products.AddProduct(1, rows, s.columns(s.images))
	for k := range s.width {
		copy(projected.Row(k), products.Row(k))
	}
	ritz := leadingDense(projected, s.width)
	for _, block := range []*[]float64{&s.vectors, &s.images} {
		clear(s.spare)
		s.columns(s.spare).AddProduct(1, s.columns(*block), ritz.Vectors.T())
		*block, s.spare = s.spare, *block
	}

	pairs = Pairs{Values: ritz.Values[:count], Residuals: make([]float64, count)}
	vectors, images := s.columns(s.vectors), s.columns(s.images)
	for i := range s.n {
		vector, image := vectors.Row(i), images.Row(i)
		for k, value := range pairs.Values {
			residual := image[k] - value*vector[k]
			pairs.Residuals[k] += residual * residual
		}
	}
	for k, square := range pairs.Residuals {
		pairs.Residuals[k] = math.Sqrt(square)
	}
	pairs.countConverged(s.tolerance)
	return ritz.Values, pairs
}

// filter multiplies the vectors by T_degree(2A/cut − I), by the recurrence T_k+1(t) = 2t T_k(t) − T_k−1(t).
func (s *subspace) filter(degree int, cut float64) {
	previous, current, image := s.vectors, s.images, s.spare
	for i, v := range previous {
		current[i] = 2/cut*current[i] - v
	}
	for range degree - 1 {
		s.multiply(image, current)
		parallel.Ranges(s.n, func(first, end int) {
			first, end = first*linalg.Padded(s.width), end*linalg.Padded(s.width)
			next, current, image, factor := previous[first:end], current[first:end], image[first:end], 4/cut
			for i, v := range next {
				next[i] = factor*image[i] - 2*current[i] - v
			}
		})
		previous, current = current, previous
	}
	s.vectors, s.images = current, previous
}
