package corpus

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/linalg"
)

// collinear is the part of a centred column's length below which the earlier columns explain it.
const collinear = 1e-7

// Design is a linear model of the versions, as orthonormal vectors with an entry for each version.
type Design struct {
	// Base spans H₀: the constant and the traits that are adjusted for.
	Base [][]float64
	// Effect spans H₁ − H₀: what the tested trait adds. It is empty if that is nothing.
	Effect [][]float64
}

// NewDesign takes the columns of the traits. A quantity is one column, and groups are their Indicators.
func NewDesign(versions int, adjust, tested [][]float64) Design {
	constant := slices.Repeat([]float64{1}, versions)
	floats.Scale(1/floats.Norm(constant, 2), constant)
	base := extend([][]float64{constant}, adjust)
	return Design{Base: base, Effect: extend(slices.Clone(base), tested)[len(base):]}
}

// ResidualDF is V − rank H₁.
func (d Design) ResidualDF() int { return len(d.Base[0]) - len(d.Base) - len(d.Effect) }

// Indicators returns a column for each group, with 1 for its members.
func Indicators(versions int, groups [][]int) (columns [][]float64) {
	for _, members := range groups {
		column := make([]float64, versions)
		for _, v := range members {
			column[v] = 1
		}
		columns = append(columns, column)
	}
	return columns
}

// extend adds columns to a basis that starts with the constant, by Gram–Schmidt.
func extend(basis, columns [][]float64) [][]float64 {
	for _, column := range columns {
		column = slices.Clone(column)
		floats.AddConst(-column[0], column) // so that years or dates lose no digits
		length := floats.Norm(column, 2)
		removeSpan(column, basis)
		removeSpan(column, basis) // twice is enough for orthogonality to rounding
		if rest := floats.Norm(column, 2); rest > collinear*length {
			floats.Scale(1/rest, column)
			basis = append(basis, column)
		}
	}
	return basis
}

// removeSpan sets x to (I − H)x, for the projector H on an orthonormal basis.
func removeSpan(x []float64, basis [][]float64) {
	for _, vector := range basis {
		linalg.Axpy(-linalg.Dot(vector, x), vector, x)
	}
}

// projector returns H = Σ q qᵀ over an orthonormal basis.
func projector(versions int, basis [][]float64) *linalg.Symmetric {
	h := linalg.NewSymmetric(versions)
	for _, vector := range basis {
		h.AddOuter(1, vector)
	}
	return h
}
