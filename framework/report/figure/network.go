package figure

import (
	"fmt"
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/plot/vg"

	"rvf/framework/report/figure/layout"
	"rvf/framework/result"
	"rvf/internal/english"
)

// mostSeparated is the number of nodes up to which even the lightest are pushed apart.
const mostSeparated = 500

func leftOutLook() look { return hollow(circle, slate) }

func (g *Gallery) layout(n *result.Network, e *result.Embedding) []complex128 {
	d := n.Drawing
	if _, known := g.layouts[d]; !known {
		var guide *result.Embedding
		if len(d.Weights) < n.Edges && len(d.Nodes) > mostSeparated {
			guide = e
		}
		g.layouts[d] = layout.Network(d, guide)
	}
	return g.layouts[d]
}

func (g *Gallery) networks(p pair) []Figure {
	networks := [2]*result.Network{g.study.Network(p.A), g.study.Network(p.B)}
	caption := "The networks as they were read. Area shows a node's strength, and a darker, thicker line a heavier edge. The placing is only for legibility."
	for _, n := range networks {
		if n == nil || n.Drawing == nil || len(n.Drawing.Weights) == 0 {
			return nil
		}
		if drawn := len(n.Drawing.Weights); drawn < n.Edges {
			caption += fmt.Sprintf(" Of %s, %s are drawn.", n.Name, english.Count(drawn, "heavier edge"))
		}
	}
	if networks[0].Directed || networks[1].Directed {
		caption += " Direction is not drawn."
	}
	keys := p.castKeys()
	if len(p.sides[0].LeftOut)+len(p.sides[1].LeftOut) > 0 {
		keys = append(keys, key{text: "left out", look: leftOutLook()})
	}
	return p.ofAnyDistance(p.figure("networks", "The networks", caption, Wide, 275, func(s *sheet) {
		s.legend(keys...)
		dots, matches := p.networkDots([2]*result.Drawing{networks[0].Drawing, networks[1].Drawing})
		first := g.layout(networks[0], p.sides[0])
		for side, points := range [2][]complex128{first, layout.Align(first, g.layout(networks[1], p.sides[1]), matches)} {
			n, panel := networks[side], s.panel(2, 1, side, 0)
			panel.heading(n.Name, english.Count(n.Nodes, "node")+", "+english.Count(n.Edges, "edge"))
			panel.network(n.Drawing, dots[side], points)
		}
	}))
}

// networkDots gives each drawing's nodes their looks, and pairs the shared ones.
func (p pair) networkDots(drawings [2]*result.Drawing) (dots [2][]dot, matches []layout.Match) {
	var rows [2]map[string]int
	var shares [2][]float64
	for side, d := range drawings {
		total := 0.0
		for _, strength := range d.Strengths {
			total += strength
		}
		for _, strength := range d.Strengths {
			shares[side] = append(shares[side], strength/total)
		}
	}
	scale := radiusScale(max(slices.Max(shares[0]), slices.Max(shares[1])), len(p.Detail.Nodes))
	for side, d := range drawings {
		rows[side] = make(map[string]int, len(d.Nodes))
		for i, name := range d.Nodes {
			rows[side][name] = i
			dots[side] = append(dots[side], dot{name: name, radius: radius(scale, shares[side][i], len(d.Nodes)), look: leftOutLook(), rank: shares[side][i]})
		}
	}
	for _, node := range p.Detail.Nodes {
		var found []int
		for side, e := range p.sides {
			if index(node, side) < 0 {
				continue
			}
			if i, drawn := rows[side][e.Nodes[index(node, side)]]; drawn {
				dots[side][i].name, dots[side][i].look, found = node.Name, lookOf(node), append(found, i)
			}
		}
		if len(found) == 2 {
			matches = append(matches, layout.Match{A: found[0], B: found[1], Weight: math.Sqrt(p.weight(node, 0) * p.weight(node, 1))})
		}
	}
	return dots, matches
}

func (s *sheet) network(d *result.Drawing, dots []dot, points []complex128) {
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
		dots[i].x, dots[i].y = max(c.x.low+2, min(c.x.high-2, real(point))), max(c.y.low+2, min(c.y.high-2, imag(point)))
	}
	var classes [6]vg.Path // of edges, by weight
	heaviest := slices.Max(d.Weights)
	for e, weight := range d.Weights {
		if from, to := dots[d.From[e]], dots[d.To[e]]; d.From[e] != d.To[e] && !math.IsNaN(from.x+to.x) {
			path := &classes[min(len(classes)-1, int(math.Sqrt(weight/heaviest)*float64(len(classes))))]
			path.Move(c.at(from.x, from.y))
			path.Line(c.at(to.x, to.y))
		}
	}
	lightness := min(1, math.Pow(500/float64(len(d.Weights)), 0.3)) // many edges each take less ink
	for class, path := range classes {
		weight := float64(class) / float64(len(classes)-1)
		c.stroke(path, pen(faded(slate, lightness*(0.24+0.4*weight)), vg.Length(lightness*(0.3+1.3*weight))))
	}
	dots = slices.DeleteFunc(dots, func(d dot) bool { return math.IsNaN(d.x) })
	c.scatter(dots)
	c.label(dots, labelLimit(len(dots)))
}

// fit scales a layout into the sheet, stretching it a little to fill the room.
func (s *sheet) fit(points []complex128) []complex128 {
	x, y := noSpan(), noSpan()
	for _, point := range points {
		x, y = x.with(real(point)), y.with(imag(point))
	}
	scaleX, scaleY := float64(s.Size().X)/x.size(), float64(s.Size().Y)/y.size()
	scaleX, scaleY = min(scaleX, 1.5*scaleY), min(scaleY, 1.5*scaleX)
	fitted := slices.Clone(points)
	for i, point := range points {
		if !cmplx.IsNaN(point) {
			fitted[i] = complex(float64(s.Center().X)+scaleX*(real(point)-x.middle()), float64(s.Center().Y)+scaleY*(imag(point)-y.middle()))
		}
	}
	return fitted
}
