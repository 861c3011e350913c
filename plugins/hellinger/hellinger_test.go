package hellinger

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"

	"rvf/framework/sdk"
	"rvf/framework/sdk/sdktest"
	"rvf/internal/oracle"
)

func extract(t *testing.T, g *sdk.Graph, self float64) (d *mat.Dense, castWeights []float64) {
	t.Helper()
	geometry, err := Plugin{}.Extract(t.Context(), g, sdk.Options{"self": self})
	if err != nil {
		t.Fatal(err)
	}
	return oracle.SquaredDistances(mat.DenseCopyOf(geometry.Matrix)), geometry.CastWeights
}

func TestMatchesTheLiteralFormula(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, directed := range []bool{false, true} {
		// The last two nodes have no edges, and some of the others have loops.
		g := oracle.Build(22, directed, oracle.Random(20, 90, directed, random).Edges)
		for _, self := range []float64{0, 0.3, 0.99} {
			d, _ := extract(t, g, self)
			if gap := oracle.Gap(d, oracle.Hellinger(g, self)); gap > 1e-14 {
				t.Errorf("directed %v, self %v: off by %g", directed, self, gap)
			}
		}
	}
}

// Where c_ij = p_i p_j there are no relations, and D_ij is a multiple of 1/w_i + 1/w_j.
func TestCastWeightsGiveTheDistancesWithoutRelations(t *testing.T) {
	p := []float64{1, 2, 3, 5, 20}
	var edges []sdk.Edge
	for i := range p {
		for j := range i + 1 {
			edges = append(edges, oracle.Edge(i, j, p[i]*p[j]))
		}
	}
	d, w := extract(t, oracle.Build(len(p), false, edges), 0.3)
	limit := oracle.Matrix(len(p), len(p), func(i, j int) float64 {
		return (1/w[i] + 1/w[j]) * (1 - oracle.Delta(i, j))
	})
	if cosine := oracle.Cosine(d, limit); math.Abs(cosine-1) > 1e-14 {
		t.Errorf("the cosine is %v", cosine)
	}
}

func TestPassesThePluginChecks(t *testing.T) { sdktest.CheckDistance(t, Plugin{}, nil) }
