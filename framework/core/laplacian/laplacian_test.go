package laplacian

import (
	"math/rand/v2"
	"testing"

	"rvf/internal/oracle"
)

func TestLeakingMatchesGonum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	// Small blocks, several tiles, a sparse phase down to one tile, and one that leaves several.
	shapes := [][2]int{{2, 0}, {7, 9}, {24, 30}, {205, 900}, {401, 20000}, {385, 10}, {433, 100}, {470, 4000}}
	for _, shape := range shapes {
		for _, directed := range []bool{false, true} {
			n := shape[0]
			g := oracle.Random(n, shape[1], directed, random)
			l, leaks := oracle.Laplacian(g), oracle.Skew(g, 2, random).Weights
			entry := func(i, j int) float64 { return 0.1*l.At(i, j) + oracle.Delta(i, j)*leaks[i] }
			want := oracle.Inverse(oracle.Matrix(n, n, entry))
			if gap := oracle.Gap(oracle.Matrix(n, n, Leaking(g, 0.1, leaks).At), want); gap > 1e-10 {
				t.Errorf("%v, directed %v: off by %g", shape, directed, gap)
			}
		}
	}
}
