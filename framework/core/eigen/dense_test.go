package eigen

import (
	"testing"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/linalg"
)

func TestABlockOfTinyEntriesLeavesTheOtherEigenvalues(t *testing.T) {
	a := linalg.NewSymmetric(5)
	for first, size := range map[int]float64{0: 1, 3: 1e-140} {
		a.Set(first, first, 2*size)
		a.Set(first+1, first+1, 2*size)
		a.Set(first+1, first, size)
	}
	if got := leadingDense(a, 2).Values; !floats.EqualApprox(got, []float64{3, 1}, 1e-14) {
		t.Errorf("the eigenvalues are %v", got)
	}
}
