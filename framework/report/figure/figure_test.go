package figure

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/recorder"

	"rvf/framework/report/figure/canvas"
	"rvf/framework/report/narrative"
	"rvf/framework/result"
	"rvf/internal/english"
	"rvf/internal/reporttest"
)

// drawing is a figure as it was drawn.
type drawing struct {
	svg   string
	spots []Spot
}

func (d drawing) spot(name string) Spot {
	return d.spots[slices.IndexFunc(d.spots, func(s Spot) bool { return s.Name == name })]
}

func drawn(t *testing.T, f Figure) drawing {
	t.Helper()
	c := canvas.NewSVG(f.Width, f.Height, f.Title)
	spots := f.Draw(c)
	var svg strings.Builder
	if _, err := c.WriteTo(&svg); err != nil {
		t.Fatal(err)
	}
	text, _, _ := strings.Cut(svg.String(), "base64")
	if strings.Contains(text, "NaN") || strings.Contains(text, "Inf") || strings.Contains(text+f.Caption, "kernel") {
		t.Errorf("%s holds a number that is not finite, or jargon", f.Kind)
	}
	for _, spot := range spots {
		inside := spot.At.X >= 0 && spot.At.X <= f.Width && spot.At.Y >= 0 && spot.At.Y <= f.Height
		if !inside {
			t.Errorf("%s draws %q outside, at %v", f.Kind, spot.Name, spot.At)
		}
	}
	return drawing{svg.String(), spots}
}

// figuresByKind returns the first figure of each kind.
func figuresByKind(r *result.Result) map[string]Figure {
	gallery, figures := NewGallery(narrative.New(r)), map[string]Figure{}
	for _, f := range slices.Backward(gallery.All(gallery.Detailed(40))) {
		figures[f.Kind] = f
	}
	return figures
}

func drawAll(t *testing.T, r *result.Result) map[string]drawing {
	t.Helper()
	drawings := map[string]drawing{}
	for kind, f := range figuresByKind(r) {
		drawings[kind] = drawn(t, f)
	}
	return drawings
}

func onePair(nodes int) *result.Result {
	return reporttest.Result(reporttest.Shape{Networks: 2, Nodes: nodes, Distances: 1, Details: 1})
}

func TestMapsHaveEqualAxesAndAreasByWeight(t *testing.T) {
	for _, scale := range []float64{1, 1e-120, 1e90} {
		r := onePair(10)
		e := &r.Embeddings[0]
		for _, row := range append(e.Coordinates, r.Comparisons[0].Detail.CentroidA) {
			row[0], row[1] = row[0]*scale, row[1]*scale
		}
		maps := drawn(t, figuresByKind(r)["maps"])
		gap := maps.spot(e.Nodes[1]).At.Sub(maps.spot(e.Nodes[0]).At)
		across := float64(gap.X) / (e.Coordinates[1][0] - e.Coordinates[0][0])
		up := float64(gap.Y) / (e.Coordinates[1][1] - e.Coordinates[0][1])
		if !(across > 0 && math.Abs(across/up-1) < 0.002) {
			t.Errorf("scale %g: a unit is %g points across and %g up", scale, across, up)
		}
		ratio := float64(maps.spot(e.Nodes[5]).Radius / maps.spot(e.Nodes[0]).Radius)
		if math.Abs(ratio*ratio-e.Weights[5]/e.Weights[0]) > 1e-9 {
			t.Errorf("areas are in the ratio %g, weights %g", ratio*ratio, e.Weights[5]/e.Weights[0])
		}
	}
}

func TestLeadsAreToldApartBesideRemoteNodes(t *testing.T) {
	const nodes, leads = 60, 12
	// Each case moves the nodes, of which the first are the heaviest, from a circle on the axes 1 and 2.
	for name, move := range map[string]func(i int, x, y float64) []float64{
		"remote at several scales, and a lead among them": func(i int, x, y float64) []float64 {
			if i == 3 || i >= 30 {
				x += math.Pow(10, 1+float64(i%4))
			}
			return []float64{x, y, 0, 0}
		},
		"islands take up the first two axes": func(i int, x, y float64) []float64 {
			return []float64{float64(i / 58), float64(i / 59), x, y}
		},
	} {
		r := onePair(nodes)
		e := &r.Embeddings[0]
		e.Eigenvalues, r.Comparisons[0].Detail.CentroidA = []float64{4, 3, 2, 1}, nil
		for i := range e.Coordinates {
			y, x := math.Sincos(2 * math.Pi * float64(i) / 14)
			e.Coordinates[i] = move(i, x, y)
		}
		closeUp := drawn(t, figuresByKind(r)["maps"].Panels()[2])
		var places []vg.Point
		for _, spot := range closeUp.spots {
			near := func(p vg.Point) bool { _, gap := direction(p, spot.At); return gap < 10 }
			if slices.Contains(e.Nodes[:leads], spot.Name) && !slices.ContainsFunc(places, near) {
				places = append(places, spot.At)
			}
		}
		if len(places) < leads-1 {
			t.Errorf("%s: %d leads take %d places", name, leads, len(places))
		}
	}
}

func TestArrowheadsTouchTheTargetsOfDirectedEdges(t *testing.T) {
	for _, directed := range []bool{false, true} {
		r := onePair(4)
		r.Networks[0].Directed = directed
		f := figuresByKind(r)["networks"].Panels()[0]
		var record recorder.Canvas
		picture := drawing{spots: f.Draw(&record)}
		var tips []vg.Point
		for _, action := range record.Actions {
			// A head is a triangle of four parts. The panel's nodes and boxes have two or five.
			if fill, ok := action.(*recorder.Fill); ok && len(fill.Path)%4 == 0 {
				for head := range slices.Chunk(fill.Path, 4) {
					tips = append(tips, head[0].Pos)
				}
			}
		}
		d, pointedAt := r.Networks[0].Drawing, 0
		for _, to := range d.To {
			target := picture.spot(d.Nodes[to])
			onRim := func(tip vg.Point) bool { _, gap := direction(tip, target.At); return gap < target.Radius+1 }
			if slices.ContainsFunc(tips, onRim) {
				pointedAt++
			}
		}
		if want := map[bool]int{true: len(d.To)}[directed]; len(tips) != want || pointedAt != want {
			t.Errorf("directed %t: %d heads, %d at targets; want %d", directed, len(tips), pointedAt, want)
		}
	}
}

func TestLegendsSayLeftOutAndNotOnlyIn(t *testing.T) {
	r := onePair(10)
	nodes := r.Comparisons[0].Detail.Nodes
	nodes[slices.IndexFunc(nodes, func(n result.NodeShare) bool { return n.B < 0 })].LeftOut = true
	drawings := drawAll(t, r)
	for _, kind := range []string{"shares", "networks", "maps", "overlay"} {
		has := func(text string) bool { return strings.Contains(drawings[kind].svg, ">"+text+"<") }
		if !has("left out of =SUM(A1)") || has("only in &lt;b&gt;") || !has("only in =SUM(A1)") {
			t.Errorf("the legend of %s is wrong", kind)
		}
	}
}

func TestAnIntervalIsDrawnToScale(t *testing.T) {
	r := onePair(10)
	c := &r.Comparisons[0]
	c.RV, c.RVInterval, c.RVCastOnly = 0.5, result.Interval{0.4, 0.8}, result.None()
	var record recorder.Canvas
	figuresByKind(r)["likeness"].Draw(&record)
	// The interval is the last line before the last mark, whose outline is a circle.
	var strokes []vg.Path
	for _, action := range record.Actions {
		if stroke, ok := action.(*recorder.Stroke); ok {
			strokes = append(strokes, stroke.Path)
		}
	}
	line, mark := strokes[len(strokes)-2], strokes[len(strokes)-1][1].Pos
	if part := float64((mark.X - line[0].Pos.X) / (line[1].Pos.X - line[0].Pos.X)); math.Abs(part-0.25) > 1e-9 {
		t.Errorf("RV lies at %g of its interval, not a quarter", part)
	}
}

func TestEachResultGetsItsFigures(t *testing.T) {
	for shape, want := range map[reporttest.Shape]string{
		{Networks: 2, Nodes: 2, Distances: 1, Details: 1}: "likeness maps networks overlay permutations scree " +
			"shares terms weights",
		{Networks: 2, Nodes: 9, Distances: 4}: "likeness sweep sweep-terms",
		{Networks: 4, Nodes: 9, Distances: 1}: "cast-only corpus-map differences heat-map likeness sequence tree",
		{Networks: 70, Nodes: 3, Distances: 3}: "cast-only corpus-map heat-map likeness ranking sequence sweep " +
			"sweep-each-RV sweep-each-r sweep-terms tree",
	} {
		drawings := drawAll(t, reporttest.Result(shape))
		for kind := range strings.FieldsSeq(want) {
			if _, has := drawings[kind]; !has {
				t.Errorf("%+v has no %s", shape, kind)
			}
		}
	}
}

func TestUndefinedValuesAreLeftOut(t *testing.T) {
	r := reporttest.Result(reporttest.Shape{Networks: 4, Nodes: 14, Distances: 3, Details: 1})
	none := result.None()
	for i := range r.Comparisons {
		c := &r.Comparisons[i]
		c.RVCastOnly, c.Terms.Centroid, c.Relational = none, none, result.Undefined[result.Relational]()
	}
	for _, e := range r.Embeddings {
		for _, row := range e.Coordinates {
			clear(row)
		}
	}
	drawings := drawAll(t, r)
	for _, kind := range []string{"terms", "permutations", "cast-only", "sweep-each-r"} {
		if _, has := drawings[kind]; has {
			t.Errorf("%s is drawn with no values", kind)
		}
	}
	if len(drawings["maps"].spots) != 28 {
		t.Errorf("the maps show %d nodes, not 28", len(drawings["maps"].spots))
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
	got, want := img.At(zoom, 0), colors.color(32.5/64)
	if got != want || img.At(0, zoom) != want || img.At(0, 0) != mist {
		t.Errorf("the mean of two cells is %v, not %v", got, want)
	}
}
