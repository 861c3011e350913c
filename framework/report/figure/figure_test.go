package figure

import (
	"math"
	"slices"
	"strings"
	"testing"

	"rvf/framework/report/figure/canvas"
	"rvf/framework/report/narrative"
	"rvf/framework/result"
	"rvf/internal/english"
	"rvf/internal/reporttest"
)

func drawAll(t *testing.T, r *result.Result) map[string][]Spot {
	t.Helper()
	study, spots := narrative.New(r), map[string][]Spot{}
	for _, f := range NewGallery(study).All(study.Detailed()) {
		c := canvas.NewSVG(f.Width, f.Height, f.Title)
		spots[f.Kind] = f.Draw(c)
		var svg strings.Builder
		if _, err := c.WriteTo(&svg); err != nil {
			t.Fatal(err)
		}
		if text, _, _ := strings.Cut(svg.String(), "base64"); strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
			t.Errorf("%s holds a number that is not finite", f.Kind)
		}
		for _, spot := range spots[f.Kind] {
			if !(spot.At.X >= 0 && spot.At.X <= f.Width && spot.At.Y >= 0 && spot.At.Y <= f.Height) {
				t.Errorf("%s draws %q outside, at %v", f.Kind, spot.Name, spot.At)
			}
		}
	}
	return spots
}

func TestMapsHaveEqualAxesAndAreasByWeight(t *testing.T) {
	for _, scale := range []float64{1, 1e-120, 1e90} {
		r := reporttest.Result(reporttest.Shape{Networks: 2, Nodes: 10, Distances: 1, Details: 1})
		e := &r.Embeddings[0]
		for _, row := range e.Coordinates {
			row[0], row[1] = row[0]*scale, row[1]*scale
		}
		spots := drawAll(t, r)["maps"]
		spot := func(i int) Spot {
			return spots[slices.IndexFunc(spots, func(s Spot) bool { return s.Name == e.Nodes[i] })]
		}
		gap := spot(1).At.Sub(spot(0).At)
		across, up := float64(gap.X)/(e.Coordinates[1][0]-e.Coordinates[0][0]), float64(gap.Y)/(e.Coordinates[1][1]-e.Coordinates[0][1])
		if !(across > 0 && math.Abs(across/up-1) < 0.002) {
			t.Errorf("scale %g: a unit is %g points across and %g up", scale, across, up)
		}
		if ratio := float64(spot(5).Radius / spot(0).Radius); math.Abs(ratio*ratio-e.Weights[5]/e.Weights[0]) > 1e-9 {
			t.Errorf("areas are in the ratio %g, weights %g", ratio*ratio, e.Weights[5]/e.Weights[0])
		}
	}
}

func TestEachResultGetsItsFigures(t *testing.T) {
	for shape, want := range map[reporttest.Shape]string{
		{Networks: 2, Nodes: 2, Distances: 1, Details: 1}: "maps networks overlay permutations scree shares terms weights",
		{Networks: 2, Nodes: 9, Distances: 4}:             "sweep sweep-terms",
		{Networks: 4, Nodes: 9, Distances: 1}:             "cast-only corpus-map heat-map sequence tree",
		{Networks: 70, Nodes: 3, Distances: 3}:            "cast-only corpus-map heat-map ranking sequence sweep sweep-each-RV sweep-each-r sweep-terms tree",
	} {
		var kinds []string
		for kind := range drawAll(t, reporttest.Result(shape)) {
			kinds = append(kinds, kind)
		}
		if slices.Sort(kinds); strings.Join(kinds, " ") != want {
			t.Errorf("%+v: got %v, want %s", shape, kinds, want)
		}
	}
}

func TestUndefinedValuesAreLeftOut(t *testing.T) {
	r := reporttest.Result(reporttest.Shape{Networks: 4, Nodes: 14, Distances: 3, Details: 1})
	none := result.None()
	for i := range r.Comparisons {
		c := &r.Comparisons[i]
		c.RVCastOnly, c.Terms.Centroid, c.Relational = none, none, result.Relational{R: none, P: none, PAdjusted: none}
	}
	for _, e := range r.Embeddings {
		for _, row := range e.Coordinates {
			clear(row)
		}
	}
	spots := drawAll(t, r)
	for _, kind := range []string{"terms", "permutations", "cast-only", "sweep-each-r"} {
		if _, drawn := spots[kind]; drawn {
			t.Errorf("%s is drawn with no values", kind)
		}
	}
	if len(spots["maps"]) != 28 {
		t.Errorf("the maps show %d nodes, not 28", len(spots["maps"]))
	}
}

func TestHeatMapAveragesLargeMatrices(t *testing.T) {
	labels := make([]string, 2*mostPixels)
	for i := range labels {
		labels[i] = english.Integer(i)
	}
	m, colors := newMatrix(labels), blues(span{0, 1})
	m.set("0", "2", 0.25)
	m.set("1", "3", 0.76)
	img := m.image(colors)
	zoom := img.Bounds().Dx() / mostPixels
	if got, want := img.At(zoom, 0), colors.color(32.5/64); got != want || img.At(0, zoom) != want || img.At(0, 0) != mist {
		t.Errorf("the mean of two cells is %v, not %v", got, want)
	}
}
