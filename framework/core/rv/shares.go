package rv

// Node is a node of the union, by its index in each version; −1 where it is absent.
type Node struct{ A, B int }

// Shares splits 1 − RV = ½ Σ_ij (K̂_A − K̂_B)²_ij, for K̂ = K/‖K‖.
type Shares struct {
	Nodes []Node
	// OfNode holds the row sums.
	OfNode []float64
	// Pairs are the largest entries off the diagonal, largest first.
	Pairs []Pair
}

// cancelled is the part of a row's two squared lengths below which their difference from its product is rounding.
const cancelled = 1e-12

// Shares returns each node's share, and the given number of pairs that changed most.
func (c *Comparison) Shares(pairs int) Shares {
	a, b := c.a.Version, c.b.Version
	if c.crossRows == nil && c.Shared > 0 {
		c.crossRows = c.crossRowsOfTriangles()
	}
	union := a.Len() + b.Len() - c.Shared
	shares := Shares{Nodes: make([]Node, 0, union), OfNode: make([]float64, 0, union)}
	// No squared entry of a node's row, off the diagonal, exceeds its bound.
	bounds := make([]float64, 0, union)
	shared := 0
	eachNode(a, b, func(i, j int) {
		squaresA, diagonalA := a.unitRow(i)
		squaresB, diagonalB := b.unitRow(j)
		squares := squaresA + squaresB
		rounding := cancelled * squares
		if i >= 0 && j >= 0 {
			squares -= 2 * c.z * c.z * c.h[shared] * c.crossRows[shared] / (a.Norm * b.Norm)
			shared++
		}
		if squares < rounding {
			squares = 0
		}
		shares.Nodes = append(shares.Nodes, Node{i, j})
		shares.OfNode = append(shares.OfNode, squares/2)
		bounds = append(bounds, squares-(diagonalA-diagonalB)*(diagonalA-diagonalB)+2*rounding)
	})
	shares.Pairs = changedPairs(a, b, shares.Nodes, bounds, pairs)
	return shares
}

// unitRow returns the sum of squares of row i of K̂, and its diagonal entry. An absent node has zeros.
func (v *Version) unitRow(i int) (squares, diagonal float64) {
	if i < 0 {
		return 0, 0
	}
	return v.RowSquares[i] / (v.Norm * v.Norm), v.Weights[i] * v.ScalarProduct(i, i) / v.Norm
}
