package kernel

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rvf/framework/linalg"
)

// Form says what a Geometry's matrix holds.
type Form string

// The forms of a Geometry. All but Coordinates are n×n.
const (
	SquaredDistances Form = "squared_distances"
	Distances        Form = "distances"       // the host squares them
	ScalarProducts   Form = "scalar_products" // about any origin
	Coordinates      Form = "coordinates"     // one row for each node
)

// Geometry places a graph's nodes, in their order, in a Euclidean space.
type Geometry struct {
	Form Form
	// Matrix travels as one triangle if it is a mat.Symmetric.
	// Coordinates that are mostly zero can be a *linalg.Sparse.
	// A *linalg.Symmetric or a *linalg.Sparse is handed over for good, and released after use.
	Matrix mat.Matrix
	// LogScale says that the true squared distances are exp(LogScale) times
	// those that Matrix gives, for values that a float64 cannot hold.
	LogScale float64
	// CastWeights is the w for which D_ij tends to 1/w_i + 1/w_j as relations
	// fade. It gives the cast-only reference; nil leaves that undefined.
	CastWeights []float64
}

// rounding is the departure from a property, relative to the matrix, that the check puts down to rounding.
const rounding = 1e-8

// triangle returns squared distances, or scalar products about some origin.
func (g Geometry) triangle(names []string) (m *linalg.Symmetric, squaredDistances bool, err error) {
	m, err = symmetric(g.Matrix, names)
	if err != nil {
		return nil, false, err
	}
	switch g.Form {
	case ScalarProducts:
		return m, false, nil
	case Distances:
		return m, true, square(m, names)
	case SquaredDistances:
		return m, true, nil
	}
	return nil, false, fmt.Errorf("the matrix has the unknown form %q", g.Form)
}

// symmetric returns the mean of a matrix and its transpose, if they differ by rounding only.
func symmetric(full mat.Matrix, names []string) (*linalg.Symmetric, error) {
	if m, ok := full.(*linalg.Symmetric); ok {
		return m, nil
	}
	n := len(names)
	m := linalg.NewSymmetric(n)
	var largest, worst float64
	var worstI, worstJ int
	const band = 16 // rows whose mirror images share cache lines
	for first := 0; first < n; first += band {
		for j := range min(first+band, n) {
			for i := max(first, j); i < min(first+band, n); i++ {
				a, b := full.At(i, j), full.At(j, i)
				m.Row(i)[j] = a/2 + b/2
				if size := math.Abs(a); size > largest {
					largest = size
				}
				if gap := math.Abs(a - b); gap > worst && finite(gap) {
					worst, worstI, worstJ = gap, i, j
				}
			}
		}
	}
	if worst > rounding*largest {
		return nil, notEuclidean(
			"it is not symmetric: it has %.6g from %q to %q but %.6g back, a difference of %.3g",
			full.At(worstI, worstJ), names[worstI], names[worstJ], full.At(worstJ, worstI), worst)
	}
	return m, nil
}

func square(m *linalg.Symmetric, names []string) error {
	var largest float64
	for i := range m.Len() {
		largest = max(largest, floats.Max(m.Row(i)))
	}
	for i := range m.Len() {
		row := m.Row(i)
		if j := floats.MinIdx(row); row[j] < -rounding*largest {
			return notEuclidean("it has the negative distance %.6g between %q and %q", row[j], names[i], names[j])
		}
		floats.Mul(row, row)
	}
	return nil
}

func finite(v float64) bool { return !math.IsNaN(v - v) }

func notEuclidean(format string, args ...any) error {
	return fmt.Errorf("the matrix is not squared Euclidean, as "+format, args...)
}
