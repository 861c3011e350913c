package forest

import (
	"testing"

	"rvf/framework/sdk"
	"rvf/internal/oracle"
)

func TestIsTheRegularisedLaplacian(t *testing.T) {
	g := oracle.Joining(9, func(i, j int) bool { return i == j+2 }) // two paths, with 7 edges
	l := oracle.Laplacian(g)
	for normalize, alpha := range map[bool]float64{false: 3, true: 3 * 9.0 / 14} {
		geometry, err := Plugin{}.Extract(t.Context(), g, sdk.Options{"alpha": 3.0, "normalize": normalize})
		want := oracle.Inverse(oracle.Matrix(9, 9, func(i, j int) float64 {
			return oracle.Delta(i, j) + alpha*l.At(i, j)
		}))
		if gap := oracle.Gap(geometry.Matrix, want); err != nil || gap > 1e-13 {
			t.Errorf("normalize %v: off by %g, %v", normalize, gap, err)
		}
	}
}
