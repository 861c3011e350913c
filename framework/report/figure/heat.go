package figure

import (
	"image"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
	"rvf/internal/english"
)

const (
	mostNamedCells = 26  // rows of a heat map that can be labelled
	mostPixels     = 400 // a side of a larger one; neighbouring cells are then averaged
	// traitMargin is the room for the marks of a trait, as a part of the side.
	traitMargin = 0.05
)

// ramp colours values by interpolating between evenly spaced stops.
type ramp struct {
	span
	stops []color.NRGBA
}

func blues(values span) ramp {
	stops := []color.NRGBA{{240, 246, 251, 255}, {158, 202, 225, 255}, {49, 130, 189, 255}, {8, 48, 107, 255}}
	return ramp{values, stops}
}

// diverging is white at 0.
func diverging(values span) ramp {
	reach := max(-values.low, values.high, 0.01)
	return ramp{span{-reach, reach}, []color.NRGBA{
		{118, 42, 131, 255}, {194, 165, 207, 255}, {247, 247, 247, 255}, {127, 191, 150, 255}, {0, 90, 60, 255},
	}}
}

func (r ramp) color(value float64) color.NRGBA {
	if math.IsNaN(value) {
		return mist
	}
	position := max(0, min(1, (value-r.low)/r.size())) * float64(len(r.stops)-1)
	k := min(int(position), len(r.stops)-2)
	along := position - float64(k)
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + along*(float64(b)-float64(a)) + 0.5) }
	from, to := r.stops[k], r.stops[k+1]
	return color.NRGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), 255}
}

// matrix is a symmetric table of values between named things; NaN where there is none.
type matrix struct {
	names  []string
	row    map[string]int
	values []float64
	span   span
	// labels are the names as they are shown, and coloring marks the rows.
	labels   []string
	coloring coloring
}

func newMatrix(names []string) *matrix {
	m := &matrix{names: names, labels: names, row: map[string]int{}, span: noSpan()}
	m.values = slices.Repeat([]float64{math.NaN()}, len(names)*len(names))
	for i, name := range names {
		m.row[name] = i
	}
	return m
}

func (m *matrix) set(a, b string, value result.Number) {
	i, hasA := m.row[a]
	j, hasB := m.row[b]
	if n := len(m.names); hasA && hasB && value.Defined() {
		m.values[i*n+j], m.values[j*n+i], m.span = float64(value), float64(value), m.span.with(float64(value))
	}
}

// heat draws a matrix in square cells, beside a colour bar.
func (s *sheet) heat(m *matrix, colors ramp) {
	n := len(m.names)
	x, y := names(nil, 0), names(nil, 0)
	if n <= mostNamedCells {
		x, y = names(m.labels, 68), names(m.labels, 68).downwards()
		x.slant = true
	}
	x.span, y.span = span{-0.5, float64(n) - 0.5}, span{0.5 - float64(n), 0.5}
	if m.coloring.trait != "" {
		margin := traitMargin * float64(n)
		x.low, y.high = x.low-margin, y.high+margin
	}
	s = s.crop(0, 34, 0, 0)
	for range 2 {
		room := s.plot(x, y).DataCanvas(s.Canvas).Size()
		s = s.crop(0, max(0, room.X-room.Y), max(0, room.Y-room.X), 0)
	}
	c := s.chart(x, y)
	c.colorBar(colors)
	c.markTrait(m)
	cells := c.bar(-0.5, 0.5, float64(n)-0.5, 0.5-float64(n))
	if n > mostNamedCells {
		c.DrawImage(cells, m.image(colors))
		for i, name := range m.names {
			c.spot(name, c.at(float64(i), -float64(i)), 1)
		}
		return
	}
	side := cells.Size().X / vg.Length(n)
	for i, name := range m.names {
		c.spot(name, c.at(float64(i), -float64(i)), min(4, side/3))
		for j, value := range m.values[i*n : (i+1)*n] {
			if i == j {
				continue
			}
			x, y, hue := float64(j), -float64(i), colors.color(value)
			c.box(c.bar(x-0.48, y-0.48, x+0.48, y+0.48), hue)
			style := lettering(min(axisSize, side/2.9), ink, text.XCenter)
			if 2*int(hue.R)+7*int(hue.G)+int(hue.B) < 1350 { // dark
				style.Color = white
			}
			if side >= 13.5 {
				c.FillText(style, c.at(x, y), twoPlaces(value))
			}
		}
	}
}

// markTrait shows each version's trait beside its row and above its column: by its mark, or among many by its colour.
func (c chart) markTrait(m *matrix) {
	if m.coloring.trait == "" {
		return
	}
	margin := traitMargin * float64(len(m.names))
	outer, inner := 0.5+margin, 0.5+margin/4
	for i, name := range m.names {
		l, at := m.coloring.look(name), float64(i)
		if len(m.names) <= mostNamedCells {
			c.mark(l, c.at(-(outer+inner)/2, -at), 2.2)
			c.mark(l, c.at(at, (outer+inner)/2), 2.2)
			continue
		}
		c.box(c.bar(-outer, -at-0.5, -inner, -at+0.5), l.fill)
		c.box(c.bar(at-0.5, inner, at+0.5, outer), l.fill)
	}
}

func twoPlaces(value float64) string {
	if math.IsNaN(value) {
		return english.Missing
	}
	three := narrative.Decimal(result.Number(math.Round(value*100) / 100))
	return narrative.Minus(three[:len(three)-1])
}

func (m *matrix) image(colors ramp) image.Image {
	const levels = 64
	palette := color.Palette{mist}
	for level := range levels {
		palette = append(palette, colors.color(colors.low+colors.size()*(float64(level)+0.5)/levels))
	}
	n := len(m.names)
	side := min(n, mostPixels)
	sums, counts := make([]float64, side*side), make([]float64, side*side)
	for k, value := range m.values {
		if pixel := (k/n*side/n)*side + k%n*side/n; !math.IsNaN(value) {
			sums[pixel] += value
			counts[pixel]++
		}
	}
	// Viewers blur an image that they enlarge, so enlarge it here.
	zoom := max(1, 800/side)
	img := image.NewPaletted(image.Rect(0, 0, side*zoom, side*zoom), palette)
	for k := range img.Pix {
		if pixel := k/img.Stride/zoom*side + k%img.Stride/zoom; counts[pixel] > 0 {
			level := levels * (sums[pixel]/counts[pixel] - colors.low) / colors.size()
			img.Pix[k] = 1 + uint8(max(0, min(levels-1, level)))
		}
	}
	return img
}

func (c chart) colorBar(colors ramp) {
	const steps = 48
	bar := chart{c.crop(c.Size().X+6, -12, c.Size().Y*0.4, 2), span{0, 1}, colors.span}
	for step := range steps {
		low := colors.low + colors.size()*float64(step)/steps
		bar.box(bar.bar(0, low, 1, colors.high), colors.color(low+colors.size()/steps/2))
	}
	for _, tick := range colors.ticks("") {
		at := bar.at(1, tick.Value)
		bar.line(pen(slate, 0.4), at, at.Add(vg.Point{X: 1.5}))
		bar.FillText(lettering(labelSize, ink, text.XLeft), at.Add(vg.Point{X: 3}), tick.Label)
	}
}

func (g *Gallery) heatMaps(series narrative.Series) []Figure {
	if series.Corpus == nil {
		return nil
	}
	hasR := slices.ContainsFunc(series.Comparisons, func(c *result.Comparison) bool { return c.Relational.R.Defined() })
	rv := g.heatPanel(series, "RV", func(c *result.Comparison) result.Number { return c.RV }, tightBlues)
	besideTitle := "cast-only reference"
	beside := g.heatPanel(series, "The "+besideTitle, castOnlyOf, tightBlues)
	if hasR {
		besideTitle = "relational correlation r"
		beside = g.heatPanel(series, "The "+besideTitle, relationalOf, diverging)
	}
	caption := "RV and the " + besideTitle + " for every pair, with the versions in the order of the tree. " +
		"A grey cell has no value." + g.firstColoring().remark()
	if len(series.Corpus.Networks) > mostPixels {
		caption += " Neighbouring cells are averaged."
	}
	return []Figure{g.figureOf(series, "heat-map", "Heat maps", caption).of(240, rv, beside)}
}

func castOnlyOf(c *result.Comparison) result.Number   { return c.RVCastOnly }
func relationalOf(c *result.Comparison) result.Number { return c.Relational.R }

func tightBlues(values span) ramp { return blues(values.padded(0)) }

func (g *Gallery) heatPanel(
	series narrative.Series, title string, of func(*result.Comparison) result.Number, colors func(span) ramp,
) panel {
	return func(s *sheet) {
		m := newMatrix(series.Corpus.Networks)
		m.labels, m.coloring = g.shortNames(m.names), g.firstColoring()
		for _, c := range series.Comparisons {
			m.set(c.A, c.B, of(c))
		}
		s.heading(title, g.study.DistanceTitle(series.Label))
		s.legend(m.coloring.keys...)
		s.heat(m, colors(m.span))
	}
}
