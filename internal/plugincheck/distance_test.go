package plugincheck

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"rvf/framework/sdk"
)

// simplex is the valid distance 1/f_i + 1/f_j, which spoil may change.
func simplex(spoil func(g *sdk.Graph, d *mat.Dense) error) Distance {
	return Distance{Extract: func(_ context.Context, g *sdk.Graph) (sdk.Geometry, error) {
		d := mat.NewDense(g.Len(), g.Len(), nil)
		d.Apply(func(i, j int, _ float64) float64 {
			if i == j {
				return 0
			}
			return 1/g.Weights[i] + 1/g.Weights[j]
		}, d)
		return sdk.Geometry{Form: sdk.SquaredDistances, Matrix: d}, spoil(g, d)
	}}
}

func stretch(d *mat.Dense, i, j int, factor float64) {
	d.Set(i, j, factor*d.At(i, j))
	d.Set(j, i, d.At(i, j))
}

func TestEachFaultIsFoundOnASmallNetwork(t *testing.T) {
	calls := 0.0
	for _, c := range []struct {
		words, smallest string
		spoil           func(g *sdk.Graph, d *mat.Dense) error
	}{
		{"not symmetric", "2 nodes", func(_ *sdk.Graph, d *mat.Dense) error { d.Set(0, 1, 99); return nil }},
		{"NaN", "2 nodes", func(_ *sdk.Graph, d *mat.Dense) error { stretch(d, 0, 1, math.NaN()); return nil }},
		{"all zero", "2 nodes", func(_ *sdk.Graph, d *mat.Dense) error { d.Zero(); return nil }},
		{"for 2 nodes", "2 nodes", func(_ *sdk.Graph, d *mat.Dense) error {
			*d = *mat.NewDense(3, 3, nil)
			return nil
		}},
		{"negative eigenvalue", "3 nodes", func(_ *sdk.Graph, d *mat.Dense) error { stretch(d, 0, 1, 99); return nil }},
		{"nodes' order", "3 nodes", func(_ *sdk.Graph, d *mat.Dense) error { stretch(d, 0, 1, 1.001); return nil }},
		{"not repeatable", "2 nodes", func(_ *sdk.Graph, d *mat.Dense) error {
			calls++
			d.Scale(1+calls*1e-8, d)
			return nil
		}},
		{"too many", "41 nodes", func(g *sdk.Graph, _ *mat.Dense) error {
			if g.Len() > 40 {
				return errors.New("too many")
			}
			return nil
		}},
	} {
		outcomes := slices.Collect(simplex(c.spoil).Check(t.Context(), 100))
		last := outcomes[len(outcomes)-1]
		explained := strings.Contains(last.Detail, c.words) && strings.Contains(last.Detail, "found has "+c.smallest)
		if last.Verdict != Failed || !explained {
			t.Errorf("want %q on %s, got %+v", c.words, c.smallest, last)
		}
	}
}

func TestNetworksFitTheNeeds(t *testing.T) {
	for _, needs := range []sdk.Needs{{}, {Connected: true}, {Direction: true}, {Connected: true, Direction: true}} {
		var seen sdk.Needs
		d := simplex(func(g *sdk.Graph, _ *mat.Dense) error {
			_, components := g.Components(true)
			seen.Connected, seen.Direction = seen.Connected || components > 1, seen.Direction || g.Directed
			return nil
		})
		d.Needs = needs
		for outcome := range d.Check(t.Context(), 0) {
			if outcome.Verdict != Passed && outcome.Verdict != Skipped {
				t.Errorf("%+v: %+v", needs, outcome)
			}
		}
		if seen.Connected == needs.Connected || seen.Direction != needs.Direction {
			t.Errorf("%+v: disconnected networks %v, directed ones %v", needs, seen.Connected, seen.Direction)
		}
	}
}
