package laplacian

import (
	"gonum.org/v1/gonum/floats"

	"rvf/framework/linalg"
)

const narrowPanel = linalg.NarrowPanel

// block is a small square of weights whose diagonal is ignored. Of a symmetric one, only the lower triangle is read.
type block struct {
	linalg.Matrix
	symmetric bool
	bench     *linalg.Workbench
}

// invert replaces the weights by the whole inverse, given the weight by which
// each node leaves the block. It is invertCore on one core, in narrow panels.
func (b block) invert(exits []float64) {
	for first := (b.Rows - 1) / narrowPanel * narrowPanel; first >= 0; first -= narrowPanel {
		b.eliminate(first, exits)
	}
	for first := narrowPanel; first < b.Rows; first += narrowPanel {
		b.substitute(first)
	}
}

// split cuts the rows and columns up to the end of a panel into four.
func (b block) split(first int) (earlier, above, left, own linalg.Matrix) {
	end := min(first+narrowPanel, b.Rows)
	return b.Slice(0, first, 0, first), b.Slice(0, first, first, end),
		b.Slice(first, end, 0, first), b.Slice(first, end, first, end)
}

// eliminate leaves S in the panel's own square, P to its left and, unless that is its mirror image, Q above.
func (b block) eliminate(first int, exits []float64) {
	earlier, above, left, own := b.split(first)
	var leaving [narrowPanel]float64
	for i := range own.Rows {
		leaving[i] = exits[first+i] + floats.Sum(left.Row(i))
		for j := 0; b.symmetric && j < i; j++ {
			own.Set(j, i, own.At(i, j))
		}
	}
	invertNodes(own, leaving[:own.Rows])
	if first == 0 {
		return
	}
	steps := b.bench.Product(own, left)
	if b.symmetric {
		b.bench.AddProduct(earlier, 1, left.T(), steps, true)
		left.Copy(steps)
		for i := range left.Rows {
			linalg.Axpy(exits[first+i], left.Row(i), exits)
		}
		return
	}
	b.bench.AddProduct(earlier, 1, above, steps, false)
	left.Copy(steps)
	above.Copy(b.bench.Product(above, own))
	for i := range first {
		exits[i] += linalg.Dot(above.Row(i), exits[first:])
	}
}

// substitute extends the inverse G from the earlier nodes: G·Q above, P·G to the left, and S + P·G·Q.
func (b block) substitute(first int) {
	earlier, above, left, own := b.split(first)
	if b.symmetric {
		above.Copy(b.bench.Product(earlier, left.T()))
		b.bench.AddProduct(own, 1, left, above, false)
		left.Copy(above.T())
		return
	}
	above.Copy(b.bench.Product(earlier, above))
	b.bench.AddProduct(own, 1, left, above, false)
	left.Copy(b.bench.Product(earlier.T(), left.T()).T())
}

// invertNodes inverts a panel's own square node by node.
func invertNodes(g linalg.Matrix, exits []float64) {
	for v := g.Rows - 1; v >= 0; v-- {
		p := g.Row(v)[:v]
		pivot := exits[v] + floats.Sum(p)
		for i := range v {
			q := g.At(i, v) / pivot
			g.Set(i, v, q)
			linalg.Axpy(q, p, g.Row(i))
			exits[i] += q * exits[v]
		}
		floats.Scale(1/pivot, p)
		g.Set(v, v, 1/pivot)
	}
	p, q := make([]float64, narrowPanel), make([]float64, narrowPanel)
	for v := range g.Rows {
		row := g.Row(v)[:v]
		for k := range v {
			p[k], q[k], row[k] = row[k], g.At(k, v), 0
		}
		for k := range v {
			g.Set(k, v, linalg.DotAxpy(g.Row(k)[:v], q, p[k], row))
		}
		g.Set(v, v, g.At(v, v)+linalg.Dot(row, q))
	}
}
