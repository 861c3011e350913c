package laplacian

import (
	"gonum.org/v1/gonum/floats"

	"rvf/framework/linalg"
	"rvf/internal/parallel"
)

const tileSize = linalg.TileSize

// invertCore replaces the weights in m by the inverse. These are the package's
// formulas with a panel of nodes for v, and the inverse S of its block for 1/d.
func invertCore(m Square, leaks []float64) {
	panels := m.Lower.Panels()
	// tall holds a panel's transpose, for each side.
	var tall []linalg.Matrix
	for range m.sides() {
		tall = append(tall, linalg.NewMatrix((panels-1)*tileSize, tileSize))
	}
	for p := panels - 1; p >= 0; p-- {
		eliminatePanel(m, p, leaks, tall)
	}
	for p := 1; p < panels; p++ {
		substitutePanel(m, p, tall)
	}
}

// left is the part of a panel before its diagonal tile.
func left(s *linalg.Symmetric, p int) linalg.Matrix { return s.Panel(p).ColRange(0, p*tileSize) }

// fit cuts a tall matrix to the transposed shape of left(s, p).
func fit(tall linalg.Matrix, s *linalg.Symmetric, p int) linalg.Matrix {
	return tall.Slice(0, p*tileSize, 0, s.Panel(p).Rows)
}

// storeTall copies each side's tall matrix, transposed, into its panel.
func storeTall(m Square, p int, tall []linalg.Matrix) {
	for s, side := range m.sides() {
		parallel.For(p, func(j int) { side.Lower.Tile(p, j).Copy(fit(tall[s], side.Lower, p).Tile(j, 0).T()) })
	}
}

// eliminatePanel leaves S in the diagonal tile, and P = S·C or Qᵀ before it.
func eliminatePanel(m Square, p int, leaks []float64, tall []linalg.Matrix) {
	first, own := p*tileSize, m.Lower.Tile(p, p)
	exits := make([]float64, own.Rows)
	for i := range exits {
		exits[i] = leaks[first+i] + floats.Sum(left(m.Lower, p).Row(i))
		for j, weight := range m.Upper.Tile(p, p).Row(i)[:i] {
			own.Set(j, i, weight)
		}
	}
	bench := linalg.NewWorkbench()
	block{own, m.Upper == m.Lower, bench}.invert(exits)
	bench.Release()
	if m.Upper != m.Lower {
		m.Upper.Tile(p, p).Copy(own.T())
	}
	if p == 0 {
		return
	}
	for i := range own.Rows {
		linalg.Axpy(linalg.Dot(own.Row(i), leaks[first:]), left(m.Upper, p).Row(i), leaks)
	}
	for s, side := range m.sides() {
		steps := fit(tall[s], side.Lower, p)
		steps.SetProduct(left(side.Lower, p).T(), side.Lower.Tile(p, p).T())
		linalg.Product{
			C: side.Upper.Tile, A: steps.Tile, B: left(side.Upper, p).Tile,
			Alpha: 1, Rows: p, Cols: p, Depth: 1, Lower: true,
		}.Add()
	}
	storeTall(m, p, tall)
}

// substitutePanel extends the inverse G from the panels before p: P·G beside them, S + P·G·Q on the diagonal.
func substitutePanel(m Square, p int, tall []linalg.Matrix) {
	for s, side := range m.sides() {
		rows := fit(tall[s], side.Lower, p)
		rows.Scale(0)
		linalg.Product{
			C: rows.Tile, A: linalg.Joined(side.Upper, side.Lower), B: left(side.Lower, p).T().Tile,
			Alpha: 1, Rows: p, Cols: 1, Depth: p,
		}.Add()
	}
	for s, side := range m.sides() {
		side.Upper.Tile(p, p).AddProduct(1, left(side.Upper, p), fit(tall[s], side.Lower, p))
	}
	storeTall(m, p, tall)
}
