package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"rvf/framework/result"
)

// edgeClasses is the number of weights that the lines tell apart. All the edges of a class are one path.
const edgeClasses = 6

// edges draws a network's edges between its dots, with arrowheads if it is directed.
// It returns a nameless dot for each head, for the labels to avoid. The chart's units must be points.
func (c chart) edges(d *result.Drawing, dots []dot, directed bool) (obstacles []dot) {
	lightness := min(1, math.Pow(500/float64(len(d.Weights)), 0.3)) // many edges each take less ink
	width := func(class int) vg.Length { return vg.Length(lightness * (0.3 + 1.3*float64(class)/(edgeClasses-1))) }
	var lines, heads [edgeClasses]vg.Path
	heaviest := slices.Max(d.Weights)
	for e, weight := range d.Weights {
		from, to := dots[d.From[e]], dots[d.To[e]]
		if d.From[e] == d.To[e] || math.IsNaN(from.x+to.x) {
			continue
		}
		class := min(edgeClasses-1, int(math.Sqrt(weight/heaviest)*edgeClasses))
		start, end := c.at(from.x, from.y), c.at(to.x, to.y)
		if directed {
			// Each arrow keeps to its right, so that the two directions of a pair lie side by side.
			along, _ := direction(start, end)
			aside := vg.Point{X: along.Y, Y: -along.X}.Scale(0.3 + width(class)/2)
			start = start.Add(aside)
			end = traceHead(&heads[class], end.Add(aside).Sub(along.Scale(to.radius)), along, width(class))
			obstacles = append(obstacles, dot{x: float64(end.X), y: float64(end.Y), radius: 2})
		}
		lines[class].Move(start)
		lines[class].Line(end)
	}
	for class := range edgeClasses {
		opacity := lightness * (0.24 + 0.4*float64(class)/(edgeClasses-1))
		c.stroke(lines[class], pen(faded(slate, opacity), width(class)))
		c.fill(heads[class], faded(slate, opacity+0.25*lightness))
	}
	return obstacles
}
