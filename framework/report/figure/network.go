package figure

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/report/figure/layout"
	"rvf/framework/result"
	"rvf/internal/english"
)

// mostSeparated is the number of nodes up to which even the lightest are pushed apart.
const mostSeparated = 500

// layout places a network's nodes. Each network is laid out once, however many pairs it is in.
func (g *Gallery) layout(n *result.Network, e *result.Embedding) func() []complex128 {
	d := n.Drawing
	if g.layouts[d] == nil {
		var guide *result.Embedding
		if len(d.Weights) < n.Edges && len(d.Nodes) > mostSeparated {
			guide = e
		}
		g.layouts[d] = sync.OnceValue(func() []complex128 { return layout.Network(d, guide) })
	}
	return g.layouts[d]
}

func (g *Gallery) networks(p pair) []Figure {
	networks := [2]*result.Network{g.study.Network(p.A), g.study.Network(p.B)}
	caption := "The networks as they were read. Area shows a node's strength, " +
		"and a darker, thicker line a heavier edge. The nodes are placed only to be easy to see."
	for side, n := range networks {
		if n == nil || n.Drawing == nil || len(n.Drawing.Weights) == 0 {
			return nil
		}
		if drawn := len(n.Drawing.Weights); drawn < n.Edges {
			caption += fmt.Sprintf(" Of %s, %s are drawn.", p.names[side], english.Count(drawn, "heavier edge"))
		}
	}
	if networks[0].Directed || networks[1].Directed {
		caption += " An arrow points from an edge's source to its target."
	}
	dots, matches := p.networkDots([2]*result.Drawing{networks[0].Drawing, networks[1].Drawing})
	first, second := g.layout(networks[0], p.sides[0]), g.layout(networks[1], p.sides[1])
	aligned := func() []complex128 {
		points := second() // before the first, which the other panel may be laying out
		return layout.Align(first(), points, matches)
	}
	var panels []panel
	for side, points := range []func() []complex128{first, aligned} {
		n, keys := networks[side], p.sideCastKeys(side)
		unlisted := p.unlistedKey(side)
		if slices.ContainsFunc(dots[side], func(d dot) bool { return d.look == unlisted.look }) {
			keys = append(keys, unlisted)
		}
		panels = append(panels, func(s *sheet) {
			s.heading(p.names[side], english.Count(n.Nodes, "node")+", "+english.Count(n.Edges, "edge"))
			s.legend(keys...)
			s.network(n, slices.Clone(dots[side]), points())
		})
	}
	return p.figure("networks", "The networks", caption, 275, panels...)
}

// unlistedKey is for the nodes of a drawing that the Detail does not have on that side.
func (p pair) unlistedKey(side int) key {
	if p.hasEveryNode() {
		return key{text: "left out of " + p.names[side], look: hollow(circle, slate)}
	}
	return key{text: "other nodes", look: solid(circle, silver)}
}

// networkDots gives each drawing's nodes their looks, and pairs the shared ones.
func (p pair) networkDots(drawings [2]*result.Drawing) (dots [2][]dot, matches []layout.Match) {
	var rows [2]map[string]int
	var shares [2][]float64
	for side, d := range drawings {
		shares[side] = floats.ScaleTo(make([]float64, len(d.Strengths)), 1/floats.Sum(d.Strengths), d.Strengths)
	}
	scale := radiusScale(max(slices.Max(shares[0]), slices.Max(shares[1])), len(p.Detail.Nodes))
	for side, d := range drawings {
		rows[side] = make(map[string]int, len(d.Nodes))
		unlisted := p.unlistedKey(side).look
		for i, name := range d.Nodes {
			rows[side][name] = i
			size := radius(scale, shares[side][i], len(d.Nodes))
			dots[side] = append(dots[side], dot{name: name, radius: size, look: unlisted, rank: shares[side][i]})
		}
	}
	for _, node := range p.Detail.Nodes {
		var found []int
		for side, e := range p.sides {
			if index(node, side) < 0 {
				continue
			}
			if i, drawn := rows[side][e.Nodes[index(node, side)]]; drawn {
				dots[side][i].name, dots[side][i].look = node.Name, lookOf(node)
				found = append(found, i)
			}
		}
		if len(found) == 2 {
			weight := math.Sqrt(p.weight(node, 0) * p.weight(node, 1))
			matches = append(matches, layout.Match{A: found[0], B: found[1], Weight: weight})
		}
	}
	return dots, matches
}

func (s *sheet) network(n *result.Network, dots []dot, points []complex128) {
	points = s.crop(10, 10, 8, 8).fit(points)
	radii := make([]float64, len(dots))
	for i, d := range dots {
		if len(dots) <= mostSeparated || d.radius > smallestOutlined {
			radii[i] = 1.5*float64(d.radius) + 1
		}
	}
	layout.Separate(points, radii)
	c := chart{s, span{float64(s.Min.X), float64(s.Max.X)}, span{float64(s.Min.Y), float64(s.Max.Y)}}
	for i, point := range points {
		dots[i].x = max(c.x.low+2, min(c.x.high-2, real(point)))
		dots[i].y = max(c.y.low+2, min(c.y.high-2, imag(point)))
	}
	arrowheads := c.edges(n.Drawing, dots, n.Directed)
	dots = slices.DeleteFunc(dots, func(d dot) bool { return math.IsNaN(d.x) })
	c.scatter(dots)
	c.label(append(dots, arrowheads...), labelLimit(len(dots)))
}

// fit scales a layout into the sheet, stretching it a little to fill the room.
func (s *sheet) fit(points []complex128) []complex128 {
	x, y := noSpan(), noSpan()
	for _, point := range points {
		x, y = x.with(real(point)), y.with(imag(point))
	}
	scaleX, scaleY := float64(s.Size().X)/x.size(), float64(s.Size().Y)/y.size()
	scaleX, scaleY = min(scaleX, 1.5*scaleY), min(scaleY, 1.5*scaleX)
	centre := complex(float64(s.Center().X), float64(s.Center().Y))
	fitted := slices.Clone(points)
	for i, point := range points {
		if !cmplx.IsNaN(point) {
			fitted[i] = centre + complex(scaleX*(real(point)-x.middle()), scaleY*(imag(point)-y.middle()))
		}
	}
	return fitted
}
