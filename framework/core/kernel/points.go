package kernel

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rvf/framework/core/eigen"
	"rvf/framework/internal/bulk"
	"rvf/framework/linalg"
	"rvf/internal/parallel"
)

// points is B as the coordinates that give it. Centring them would fill them, so with G = XXᵀ and the centroid μ,
//
//	B_ij = G_ij − e_i − e_j,    e_i = x_i·μ − ‖μ‖²/2.
type points struct {
	// x is as arrange returns it.
	x *linalg.Sparse
	// counts are the numbers of entries in the columns, and ascend.
	counts []int32
	e      []float64
}

func newPoints(x *linalg.Sparse, f []float64) *points {
	_, dimensions := x.Dims()
	p := &points{x: x, counts: make([]int32, dimensions)}
	columns, _ := x.Entries()
	for _, column := range columns {
		p.counts[column]++
	}
	p.e = p.mulGram(allNodes(len(f)), f)
	floats.AddConst(-linalg.Dot(f, p.e)/2, p.e)
	return p
}

// mulGram returns G·v, for G among some nodes.
func (p *points) mulGram(nodes []int32, v []float64) []float64 {
	sum := make([]float64, len(p.counts))
	for k, i := range nodes {
		p.x.AddRow(v[k], int(i), sum)
	}
	product := make([]float64, len(nodes))
	p.project(product, nodes, sum)
	return product
}

// project sets dst[k] to the scalar product of a point with that of nodes[k].
func (p *points) project(dst []float64, nodes []int32, point []float64) {
	parallel.Ranges(len(nodes), func(first, end int) {
		for k := first; k < end; k++ {
			dst[k] = p.x.DotRow(int(nodes[k]), point)
		}
	})
}

func (p *points) MulVec(v []float64) []float64 {
	product := p.mulGram(allNodes(len(v)), v)
	linalg.Axpy(-floats.Sum(v), p.e, product)
	floats.AddConst(-linalg.Dot(p.e, v), product)
	return product
}

func (p *points) At(i, j int) float64 {
	columnsI, x := p.x.Row(i)
	if i == j {
		return linalg.Dot(x, x) - 2*p.e[i]
	}
	columnsJ, y := p.x.Row(j)
	var sum float64
	for k, l := 0, 0; k < len(x) && l < len(y); {
		switch {
		case columnsI[k] < columnsJ[l]:
			k++
		case columnsI[k] > columnsJ[l]:
			l++
		default:
			sum += x[k] * y[l]
			k, l = k+1, l+1
		}
	}
	return sum - p.e[i] - p.e[j]
}

func (p *points) row(dst []float64, i int, nodes []int32) {
	if nodes == nil {
		nodes = allNodes(len(dst))
	}
	point := make([]float64, len(p.counts))
	p.x.AddRow(1, i, point)
	p.project(dst, nodes, point)
	for l, j := range nodes {
		dst[l] -= p.e[i] + p.e[j]
	}
}

func (p *points) among(nodes []int32) Block {
	byColumn := p.x.Transposed(nodes)
	defer byColumn.Release()
	b := linalg.NewSymmetric(len(nodes))
	b.EachRow(func(k int, row []float64) {
		i := int(nodes[k])
		columns, values := p.x.Row(i)
		for c, column := range columns {
			others, theirs := byColumn.Row(int(column))
			for at := 0; at < len(others) && int(others[at]) <= k; at++ {
				row[others[at]] += values[c] * theirs[at]
			}
		}
		for l := range row {
			row[l] -= p.e[i] + p.e[nodes[l]]
		}
	})
	return Block{b, allNodes(len(nodes))}
}

// leading applies K = (I − √f√fᵀ) √Π X Xᵀ √Π (I − √f√fᵀ) factor by factor.
func (p *points) leading(roots []float64, norm float64, count int) eigen.Pairs {
	n, dimensions := p.x.Dims()
	weighted := p.x.Transposed(allNodes(n)) // Xᵀ√Π
	defer weighted.Release()
	nodes, values := weighted.Entries()
	for k, i := range nodes {
		values[k] *= roots[i]
	}
	centroid := make([]float64, dimensions)
	for j := range centroid {
		centroid[j] = weighted.DotRow(j, roots)
	}
	var sums []float64
	defer func() { bulk.Release(sums) }()
	apply := func(dst, v linalg.Matrix) {
		width := linalg.Padded(v.Cols)
		if len(sums) != dimensions*width {
			sums = bulk.Make[float64](dimensions * width)
		}
		z := linalg.View(dimensions, v.Cols, width, sums)
		weighted.Mul(z, v)
		shift := combineRows(roots, v)
		parallel.Ranges(dimensions, func(first, end int) {
			for j := first; j < end; j++ {
				linalg.Axpy(-centroid[j], shift, z.Row(j))
			}
		})
		p.x.Mul(dst, z)
		shift = combineRows(centroid, z)
		parallel.Ranges(n, func(first, end int) {
			for i := first; i < end; i++ {
				row, root := dst.Row(i)[:len(shift)], roots[i]
				for c, along := range shift {
					row[c] = root * (row[c] - along)
				}
			}
		})
	}
	// Crowded eigenvalues, as of a lattice, get a fixed amount of work, and are then marked as approximate.
	passes := min(max(1<<30/(len(values)+8*n), 150), 5000)
	return eigen.LeadingOfLarge(apply, n, count, passes, norm)
}

// combineRows returns wᵀm.
func combineRows(w []float64, m linalg.Matrix) []float64 {
	sum := linalg.NewMatrix(1, m.Cols)
	sum.AddProduct(1, linalg.View(1, len(w), len(w), w), m)
	return sum.Row(0)
}

func (p *points) stored() mat.Matrix { return p.x }

func (p *points) bytes() int64 {
	columns, _ := p.x.Entries()
	return linalg.SparseBytes(len(p.e), len(columns)) + 8*int64(len(p.e)) + 4*int64(len(p.counts))
}

func (p *points) Release() { p.x.Release() }
