package figure

import (
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"rvf/framework/report/figure/canvas"
	"rvf/framework/report/narrative"
)

// span is a range of values. Start from noSpan.
type span struct{ low, high float64 }

func noSpan() span { return span{math.Inf(1), math.Inf(-1)} }

// with returns the span that also covers the finite ones of some values.
func (s span) with(values ...float64) span {
	for _, v := range values {
		if !math.IsNaN(v - v) {
			s = span{min(s.low, v), max(s.high, v)}
		}
	}
	return s
}

func (s span) size() float64   { return s.high - s.low }
func (s span) middle() float64 { return (s.low + s.high) / 2 }

func (s span) resized(size float64) span { return span{s.middle() - size/2, s.middle() + size/2} }

// padded adds a margin on both sides, and gives a size to a span of coefficients that has next to none.
func (s span) padded(margin float64) span {
	if s.low > s.high {
		return span{0, 1}
	}
	return s.resized(max(s.size(), 0.01) * (1 + 2*margin))
}

// ticks marks the multiples of 1, 2 or 5 times a power of ten.
func (s span) ticks(unit string) plot.ConstantTicks {
	power := math.Floor(math.Log10(s.size() / 6))
	step := math.Pow(10, power)
	for _, factor := range []float64{2, 2.5, 2} {
		if s.size()/step > 6.5 {
			step *= factor
		}
	}
	ticks := plot.ConstantTicks{}
	for k := math.Ceil(s.low/step - 1e-9); k*step <= s.high+step*1e-9 && len(ticks) < 9; k++ {
		value := k*step + 0 // never −0
		label := strconv.FormatFloat(value, 'f', max(0, -int(math.Floor(math.Log10(step)+1e-9))), 64)
		if math.Abs(power) > 4 {
			label = strconv.FormatFloat(value, 'g', 4, 64)
		}
		ticks = append(ticks, plot.Tick{Value: value, Label: narrative.Minus(label) + unit})
	}
	return ticks
}

// innerTicks leaves out the ticks whose labels, of a given size, would reach past an end.
// To make room for those, gonum/plot would change the scale.
func (s span) innerTicks(size func(label string) float64) plot.ConstantTicks {
	return slices.DeleteFunc(s.ticks(""), func(t plot.Tick) bool {
		return math.Abs(t.Value-s.middle())+0.6*size(t.Label) > s.size()/2
	})
}

func tickStyle() text.Style { return canvas.Lettering(axisSize-0.5, false, ink) }

// axis describes one side of a chart.
type axis struct {
	span
	label string
	ticks plot.ConstantTicks // nil for round numbers
	grid  bool
	bare  bool // no line and no tick marks
	slant bool // tick labels of the x axis, where they would collide
}

// names is an axis with a label at each of 0, 1, 2, …, shortened to a width.
func names(labels []string, room vg.Length) axis {
	a := axis{span: span{-0.6, float64(len(labels)) - 0.4}, ticks: plot.ConstantTicks{}, bare: true}
	for i, label := range labels {
		a.ticks = append(a.ticks, plot.Tick{Value: float64(i), Label: fitted(tickStyle(), label, room)})
	}
	return a
}

// downwards puts a names axis's first label at the top; row i is then at −i.
func (a axis) downwards() axis {
	a.span = span{-a.high, -a.low}
	for i := range a.ticks {
		a.ticks[i].Value *= -1
	}
	return a
}

func (a axis) apply(to *plot.Axis, room vg.Length) {
	to.Min, to.Max, to.Padding = a.low, a.high, 0
	to.LineStyle, to.Tick.LineStyle, to.Tick.Length = pen(slate, 0.5), pen(slate, 0.5), 2.5
	to.Label.TextStyle, to.Label.Padding = canvas.Lettering(axisSize, false, ink), 3
	to.Label.TextStyle.XAlign = text.XCenter
	to.Label.Text = fitted(to.Label.TextStyle, a.label, room)
	style := tickStyle()
	to.Tick.Label.Font, to.Tick.Label.Handler, to.Tick.Label.Color = style.Font, style.Handler, style.Color
	if a.ticks == nil {
		a.ticks = a.span.ticks("")
	}
	to.Tick.Marker = a.ticks
	if a.bare {
		to.Width, to.Tick.Length = 0, 0
	}
}

// chart is the inside of a pair of axes.
type chart struct {
	*sheet
	x, y span
}

func (c chart) at(x, y float64) vg.Point {
	return vg.Point{X: c.X((x - c.x.low) / c.x.size()), Y: c.Y((y - c.y.low) / c.y.size())}
}

func (c chart) bar(x0, y0, x1, y1 float64) vg.Rectangle {
	return vg.Rectangle{Min: c.at(min(x0, x1), min(y0, y1)), Max: c.at(max(x0, x1), max(y0, y1))}
}

// row records that the row at y, of height 1, is about a node or a version.
func (c chart) row(name string, y float64) {
	middle := c.at(c.x.middle(), y)
	*c.spots = append(*c.spots, Spot{Name: name, At: middle, Radius: c.at(0, y+0.5).Y - middle.Y, Row: true})
}

func (c chart) vertical(x float64) []vg.Point { return []vg.Point{c.at(x, c.y.low), c.at(x, c.y.high)} }
func (c chart) horizontal(y float64) []vg.Point {
	return []vg.Point{c.at(c.x.low, y), c.at(c.x.high, y)}
}

func (s *sheet) plot(x, y axis) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	x.apply(&p.X, s.Size().X-30)
	y.apply(&p.Y, s.Size().Y)
	widest := vg.Length(0)
	for _, tick := range x.ticks {
		widest = max(widest, widthOf(p.X.Tick.Label, tick.Label))
	}
	if x.slant && (widest+4)*vg.Length(len(x.ticks)) > 0.75*s.Size().X {
		p.X.Tick.Label.Rotation, p.X.Tick.Label.XAlign, p.X.Tick.Label.YAlign = math.Pi/4, text.XRight, text.YCenter
		spaced := slices.Clone(x.ticks)
		for i := range spaced {
			spaced[i].Label += "  "
		}
		p.X.Tick.Marker = spaced
		if x.bare {
			p.X.Padding = 2
		}
	} else {
		p.X.Tick.Label.YAlign -= 0.25 // clear of the tick marks
	}
	p.Y.Tick.Label.YAlign = text.YCenter - 0.18 // gonum/plot lifts it by the descent
	return p
}

// chart draws axes that fill the sheet.
func (s *sheet) chart(x, y axis) chart {
	p := s.plot(x, y)
	c := chart{&sheet{p.DataCanvas(s.Canvas), s.spots}, x.span, y.span}
	if p.X.Tick.Label.Rotation != 0 { // slanted labels must not run off the left edge
		var overhang vg.Length
		for _, tick := range x.ticks {
			start := c.at(tick.Value, 0).X - widthOf(tickStyle(), tick.Label)/math.Sqrt2
			overhang = max(overhang, s.Min.X-start+5)
		}
		s = s.crop(overhang, 0, 0, 0)
		c.Canvas = p.DataCanvas(s.Canvas)
	}
	if x.grid {
		for _, tick := range p.X.Tick.Marker.Ticks(x.low, x.high) {
			c.line(pen(mist, 0.4), c.vertical(tick.Value)...)
		}
	}
	if y.grid {
		for _, tick := range p.Y.Tick.Marker.Ticks(y.low, y.high) {
			c.line(pen(mist, 0.4), c.horizontal(tick.Value)...)
		}
	}
	p.Draw(s.Canvas)
	return c
}

// equalChart is a chart whose axes have one scale, with a margin in points around the given spans.
func (s *sheet) equalChart(x, y axis, margin vg.Length) chart {
	wide, tall := x.size(), y.size()
	if max(wide, tall) <= 0 {
		wide = 1
	}
	room := s.Size()
	for round := range 5 { // the room depends on the ticks, and they on the spans
		unit := max(wide/float64(room.X-2*margin), tall/float64(room.Y-2*margin))
		x.span, y.span = x.resized(unit*float64(room.X)), y.resized(unit*float64(room.Y))
		if round < 2 {
			x.ticks = x.innerTicks(func(label string) float64 { return unit * float64(widthOf(tickStyle(), label)) })
			y.ticks = y.innerTicks(func(string) float64 { return unit * axisSize })
		}
		before := room
		room = s.plot(x, y).DataCanvas(s.Canvas).Size()
		if _, change := direction(before, room); change < 0.05 {
			break
		}
	}
	return s.chart(x, y)
}
