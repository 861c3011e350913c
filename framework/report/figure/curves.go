package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

// curve is a line through values, broken where one is undefined. With no text it has no key.
type curve struct {
	key
	values []float64
}

func valuesOf(comparisons []*result.Comparison, of narrative.Quantity) []float64 {
	values := make([]float64, len(comparisons))
	for i, c := range comparisons {
		if values[i] = math.NaN(); c != nil && of(c).Defined() {
			values[i] = float64(of(c))
		}
	}
	return values
}

// scoreCurves are RV and the two numbers that always stand beside it.
func scoreCurves(values func(narrative.Quantity) []float64) []curve {
	return []curve{
		{key{"RV", solid(circle, blue), pen(blue, 1.1)}, values(narrative.RV)},
		{key{"cast only", hollow(diamond, slate), pen(slate, 0.7, 2.5, 1.5)}, values(narrative.CastOnly)},
		{key{"r", solid(triangle, green), pen(green, 1.1)}, values(narrative.R)},
	}
}

// curves draws a line chart with its legend.
func (s *sheet) curves(x axis, positions []float64, yLabel string, curves []curve) {
	var keys []key
	values := noSpan().with(0)
	for _, curve := range curves {
		values = values.with(curve.values...)
		if curve.text != "" && slices.ContainsFunc(curve.values, func(v float64) bool { return !math.IsNaN(v) }) {
			keys = append(keys, curve.key)
		}
	}
	s.legend(keys...)
	c := s.chart(x, axis{span: values.padded(0.05), label: yLabel, grid: true})
	c.line(pen(silver, 0.5), c.horizontal(0)...)
	for _, curve := range curves {
		var path vg.Path
		var marks []dot
		for i, value := range curve.values {
			if math.IsNaN(value) {
				continue
			}
			if i == 0 || math.IsNaN(curve.values[i-1]) {
				path.Move(c.at(positions[i], value))
			} else {
				path.Line(c.at(positions[i], value))
			}
			marks = append(marks, dot{x: positions[i], y: value, radius: min(2.1, dotRadius(len(positions))), look: curve.look})
		}
		crowded := len(positions) > 60
		if crowded {
			curve.line.Width, curve.line.Dashes = curve.line.Width/3, nil
		}
		c.stroke(path, curve.line)
		if curve.look != (look{}) && (!crowded || curve.line.Width == 0) {
			c.scatter(marks)
		}
	}
}
