package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"rvf/framework/graph"
	"rvf/framework/linalg"
	"rvf/internal/oracle"
)

type adder = func(row, column int32, value float64)

func TestFaultsOfCoordinatesAreNamed(t *testing.T) {
	for _, n := range []int32{5, 600} {
		for want, spoil := range map[string]func(add adder){
			`"n00002" has a coordinate in column 9`:   func(add adder) { add(2, 9, 1) },
			`"n00002" has a coordinate in column -1`:  func(add adder) { add(2, -1, 1) },
			`"n00003" has two coordinates in one`:     func(add adder) { add(3, 0, 1) },
			`not finite: a coordinate of "n00001" is`: func(add adder) { add(1, 1, math.Inf(1)) },
			`every node is at the same point`:         func(add adder) { add(1, 1, 0) },
		} {
			x := linalg.CollectSparse(int(n), 9, func(add adder) {
				for i := range n {
					add(i, 0, 1+float64(i%2)*0x1p-52) // equal but for rounding
				}
				spoil(add)
			})
			_, err := New(Geometry{Form: Coordinates, Matrix: x}, oracle.Path(int(n)), "")
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%d nodes: got %v, want %s", n, err, want)
			}
		}
	}
}

// sparseRows has so many entries in each row, and twenty in the first.
func sparseRows(n, entries int, random *rand.Rand) *linalg.Sparse {
	var x linalg.Sparse
	for i := range n {
		count := entries
		if i == 0 {
			count = 20
		}
		for _, column := range random.Perm(n)[:count] {
			x.Append(int32(column), 1+random.Float64())
		}
		x.EndRow()
	}
	return &x
}

func TestEveryRouteFromCoordinatesGivesTheLiteralKernel(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 1))
	skewed := func(n int) *graph.Graph { return oracle.Skew(oracle.Path(n), 2, random) }
	nearlyAllOnOne := oracle.Weigh(oracle.Path(400), append([]float64{1e7}, slices.Repeat([]float64{1}, 399)...))
	for name, c := range map[string]struct {
		g       *graph.Graph
		entries int
		kept    bool
	}{
		"a dense product":          {skewed(40), 30, false},
		"a sparse product":         {skewed(40), 3, false},
		"kept":                     {skewed(400), 3, true},
		"too much cancels to keep": {nearlyAllOnOne, 3, false},
	} {
		n := c.g.Len()
		x := sparseRows(n, c.entries, random)
		d := oracle.SquaredDistances(mat.DenseCopyOf(x))
		k := mustNew(t, Geometry{Form: Coordinates, Matrix: x}, c.g, Clip)
		want, unit := oracle.Kernel(c.g.Weights, d), math.Exp(k.LogScale)
		v := mat.Row(nil, 1, d)
		var image mat.VecDense
		image.MulVec(want, mat.NewVecDense(n, v))
		image.ScaleVec(1/unit, &image)
		gaps := []float64{
			oracle.Gap(k.dense(), want),
			oracle.Gap(mat.NewVecDense(n, k.MulVec(v)), &image),
			math.Abs(unit*k.Norm/mat.Norm(want, 2) - 1),
			math.Abs(unit*k.SquaredDistance(0, 7)/d.At(0, 7) - 1),
		}
		if !(floats.Max(gaps) < 1e-10) || k.IsCoordinates() != c.kept || k.Correction.Size != 0 {
			t.Errorf("%s: off by %g; kept as coordinates: %v", name, gaps, k.IsCoordinates())
		}
		held, _ := Footprint(n, linalg.SparseBytes(n, c.entries*n+20), 5, "")
		if c.g != nearlyAllOnOne && k.Bytes() > held {
			t.Errorf("%s: holds %d bytes, and the bound is %d", name, k.Bytes(), held)
		}
	}
}
