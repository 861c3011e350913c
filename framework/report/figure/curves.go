package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

// mostMarked is the number of points up to which a curve has marks and intervals.
const mostMarked = 60

// curve is a line through values, broken where one is undefined. With no text it has no key.
type curve struct {
	key
	values []float64
	// low and high, if given, are the ends of each value's interval.
	low, high []float64
}

// track gives a quantity at each position of a chart.
type track func(narrative.Quantity) []float64

// trackOf follows some comparisons, of which any may be nil.
func trackOf(comparisons []*result.Comparison) track {
	return func(of narrative.Quantity) []float64 {
		values := slices.Repeat([]float64{math.NaN()}, len(comparisons))
		for i, c := range comparisons {
			if c != nil && of(c).Defined() {
				values[i] = float64(of(c))
			}
		}
		return values
	}
}

// score is a quantity that has an interval.
type score struct {
	key
	value    narrative.Quantity
	interval func(*result.Comparison) result.Interval
}

func rvScore() score {
	return score{key{"RV", solid(circle, blue), pen(blue, 1.1)}, narrative.RV,
		func(c *result.Comparison) result.Interval { return c.RVInterval }}
}

func rScore() score {
	return score{key{"r", solid(triangle, green), pen(green, 1.1)}, narrative.R,
		func(c *result.Comparison) result.Interval { return c.Relational.Interval }}
}

func (s score) curve(along track) curve {
	end := func(i int) []float64 {
		return along(func(c *result.Comparison) result.Number { return s.interval(c)[i] })
	}
	return curve{s.key, along(s.value), end(0), end(1)}
}

// scoreCurves are RV and the two numbers that always stand beside it.
func scoreCurves(along track) []curve {
	dashed := key{"cast only", castOnlyLook(), pen(slate, 0.7, 2.5, 1.5)}
	castOnly := curve{key: dashed, values: along(narrative.CastOnly)}
	return []curve{rvScore().curve(along), castOnly, rScore().curve(along)}
}

func anyDefined(values []float64) bool {
	return slices.ContainsFunc(values, func(v float64) bool { return !math.IsNaN(v) })
}

// curves draws a line chart with its legend.
func (s *sheet) curves(x axis, positions []float64, yLabel string, curves []curve) {
	var keys []key
	values := noSpan().with(0)
	for _, curve := range curves {
		values = values.with(curve.values...).with(curve.low...).with(curve.high...)
		if curve.text != "" && anyDefined(curve.values) {
			keys = append(keys, curve.key)
		}
	}
	if len(positions) <= mostMarked && slices.ContainsFunc(curves, func(c curve) bool { return anyDefined(c.low) }) {
		keys = append(keys, key{text: "95% interval", line: intervalPen(slate)})
	}
	s.legend(keys...)
	c := s.chart(x, axis{span: values.padded(0.05), label: yLabel, grid: true})
	c.line(pen(silver, 0.5), c.horizontal(0)...)
	aside := vg.Point{X: -1.1}
	for _, curve := range curves {
		c.curve(positions, curve, aside)
		if curve.low != nil {
			aside.X = -aside.X
		}
	}
}

// curve draws its intervals a little aside, so that those of two curves do not cover each other.
func (c chart) curve(positions []float64, curve curve, aside vg.Point) {
	var path, intervals vg.Path
	var marks []dot
	size := min(2.1, dotRadius(len(positions)))
	for i, value := range curve.values {
		if math.IsNaN(value) {
			continue
		}
		if i == 0 || math.IsNaN(curve.values[i-1]) {
			path.Move(c.at(positions[i], value))
		} else {
			path.Line(c.at(positions[i], value))
		}
		if curve.low != nil && !math.IsNaN(curve.low[i]) {
			intervals.Move(c.at(positions[i], curve.low[i]).Add(aside))
			intervals.Line(c.at(positions[i], curve.high[i]).Add(aside))
		}
		marks = append(marks, dot{x: positions[i], y: value, radius: size, look: curve.look})
	}
	crowded := len(positions) > mostMarked
	if crowded {
		curve.line.Width, curve.line.Dashes = curve.line.Width/3, nil
	} else {
		c.stroke(intervals, intervalPen(curve.look.hue()))
	}
	c.stroke(path, curve.line)
	if curve.look != (look{}) && (!crowded || curve.line.Width == 0) {
		c.scatter(marks)
	}
}
