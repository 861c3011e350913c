package corpus

import (
	"math"
	"slices"

	"rvf/framework/core/kernel"
	"rvf/framework/graph"
	"rvf/framework/linalg"
)

// sameVersion is the squared distance below which two versions differ by rounding only.
const sameVersion = 1e-13

// Plane is the MDS of 2(1 − RV) with equal weights: the versions on its first
// two axes, and those axes' shares of the inertia. Versions that are all the
// same lie at the origin.
func (t Table) Plane() (points [][2]float64, explained [2]float64) {
	n := t.n
	points = make([][2]float64, n)
	if squaredDistance(slices.Min(t.rv)) < sameVersion {
		return points, explained
	}
	d := linalg.NewSymmetric(n)
	for i := range n {
		row := d.Row(i)
		for j, rv := range t.Row(i)[:i] {
			row[j] = squaredDistance(rv)
		}
	}
	// Among nearly identical versions, rounding can bend the distances out of
	// Euclidean space. Lingoes' constant is then of the size of that rounding.
	versions := &graph.Graph{Names: make([]string, n), Weights: slices.Repeat([]float64{1 / float64(n)}, n)}
	k, err := kernel.New(kernel.Geometry{Form: kernel.SquaredDistances, Matrix: d}, versions, kernel.Lingoes)
	if err != nil {
		return points, explained
	}
	defer k.Release()
	embedding, unit := k.Embed(len(explained)), math.Exp(k.LogScale/2)
	for axis, value := range embedding.Eigenvalues {
		explained[axis] = min(1, value/embedding.Inertia)
		for i := range points {
			points[i][axis] = unit * embedding.Coordinates[i][axis]
		}
	}
	return points, explained
}
