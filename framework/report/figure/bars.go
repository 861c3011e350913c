package figure

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
	"rvf/internal/english"
)

const barsHeight = 165

// value writes a number after the end of a horizontal bar.
func (c chart) value(x, y float64, number string) {
	c.FillText(lettering(labelSize, ink, text.XLeft), c.at(max(0, x), y).Add(vg.Point{X: 3}), minus(number))
}

func (p pair) terms() []Figure {
	if !narrative.HasTerms(p.Comparison) || narrative.Identical(p.Comparison) {
		return nil
	}
	terms := append(narrative.Terms(p.Comparison), narrative.Term{Name: "sum, −ln RV", Value: p.Dissimilarity})
	caption := "The five terms add up to the dissimilarity −ln RV. A bar to the right sets the versions apart; one to the left brings them together."
	return p.figure("terms", "The five terms", caption, Column, barsHeight, func(s *sheet) {
		s.heading("Where the difference lies", p.Label)
		var labels []string
		values := noSpan().with(0)
		for _, term := range terms {
			labels, values = append(labels, term.Name), values.with(float64(term.Value))
		}
		values = span{values.low - 0.03*values.size(), values.high + 0.2*values.size()}
		c := s.chart(axis{span: values, label: "part of the dissimilarity"}, names(labels, 90).downwards())
		for i, term := range terms {
			hue, x, y := slate, float64(term.Value), -float64(i)
			if term.Key == "" {
				hue = ink
				c.line(pen(silver, 0.4), c.horizontal(y+0.5)...)
			} else if x < 0 {
				hue = green
			}
			c.box(c.bar(0, y-0.3, x, y+0.3), hue)
			c.value(x, y, narrative.Decimal(term.Value))
		}
		c.line(pen(ink, 0.5), c.vertical(0)...)
	})
}

func nodeNames(nodes []result.NodeShare) (labels []string) {
	for _, node := range nodes {
		labels = append(labels, node.Name)
	}
	return labels
}

func (p pair) shares() []Figure {
	if narrative.Identical(p.Comparison) || len(p.Detail.Nodes) == 0 {
		return nil
	}
	nodes := p.Detail.Nodes[:min(12, len(p.Detail.Nodes))]
	caption := "The nodes with the largest shares of 1 − RV. Over all nodes the shares add up to 100%."
	return p.figure("shares", "Who makes the difference", caption, Column, barsHeight, func(s *sheet) {
		s.heading("Who makes the difference", p.Label)
		s.legend(p.castKeys()...)
		values := span{0, 120 * narrative.Part(p.Comparison, nodes[0].Share)}
		c := s.chart(axis{span: values, ticks: values.ticks("%"), label: "share of 1 − RV"}, names(nodeNames(nodes), 85).downwards())
		for i, node := range nodes {
			part, y := narrative.Part(p.Comparison, node.Share), -float64(i)
			end := c.at(100*part, y)
			c.line(pen(lookOf(node).fill, 1), c.at(0, y), end)
			c.mark(lookOf(node), end, 2.6)
			c.FillText(lettering(labelSize, ink, text.XLeft), end.Add(vg.Point{X: 5}), english.Percent(part))
			c.spot(node.Name, end, 2.6)
		}
	})
}

func (p pair) weights() []Figure {
	nodes := slices.Clone(p.Detail.Nodes)
	heaviest := func(n result.NodeShare) float64 { return max(p.weight(n, 0), p.weight(n, 1)) }
	slices.SortStableFunc(nodes, func(a, b result.NodeShare) int { return cmp.Compare(heaviest(b), heaviest(a)) })
	nodes = nodes[:min(32, len(nodes))]
	caption := fmt.Sprintf("The weights of the %s, as shares of each version's total. A node with one bar is in one version only.", english.Count(len(nodes), "heaviest node"))
	figures := p.figure("weights", "Node weights", caption, Wide, 175, func(s *sheet) {
		s.heading("Node weights, side by side", "")
		s.legend(p.sideKeys()...)
		x, values := names(nodeNames(nodes), 70), span{0, 105 * heaviest(nodes[0])}
		x.slant, x.high = true, max(x.high, 9)
		c := s.chart(x, axis{span: values, ticks: values.ticks("%"), label: "weight", grid: true})
		for i, node := range nodes {
			for side := range 2 {
				left := float64(i) + 0.36*float64(side-1)
				if weight := p.weight(node, side); weight > 0 {
					c.box(c.bar(left, 0, left+0.36, 100*weight), sideColor(side))
					c.spot(node.Name, c.at(left+0.18, 100*weight), 2.5)
				}
			}
		}
	})
	return p.ofAnyDistance(figures)
}

// ofAnyDistance marks figures as the same under every distance, which they are unless one left nodes out.
func (p pair) ofAnyDistance(figures []Figure) []Figure {
	if len(p.sides[0].LeftOut)+len(p.sides[1].LeftOut) == 0 {
		figures[0].About = figures[0].About[:2]
		figures[0].Title = figures[0].Title[:len(figures[0].Title)-len(", "+p.Label)]
	}
	return figures
}

func explained(e *result.Embedding, axis int) float64 {
	if axis >= len(e.Eigenvalues) || e.Inertia <= 0 {
		return 0
	}
	return e.Eigenvalues[axis] / e.Inertia
}

func (p pair) scree() []Figure {
	axes := min(15, max(len(p.sides[0].Eigenvalues), len(p.sides[1].Eigenvalues)))
	caption := "The share of each version's inertia (its total spread) on each axis. The maps show axes 1 and 2; RV uses all."
	return p.figure("scree", "Scree plot", caption, Column, 145, func(s *sheet) {
		s.heading("What each axis explains", p.Label)
		s.legend(p.sideKeys()...)
		var labels []string
		for a := range axes {
			labels = append(labels, fmt.Sprint(a+1))
		}
		x, values := names(labels, 20), span{0, 105 * max(explained(p.sides[0], 0), explained(p.sides[1], 0), 1e-4)}
		x.label = "axis"
		c := s.chart(x, axis{span: values, ticks: values.ticks("%"), label: "share of inertia", grid: true})
		for a := range axes {
			for side, e := range p.sides {
				left := float64(a) + 0.32*float64(side-1)
				c.box(c.bar(left, 0, left+0.32, 100*explained(e, a)), sideColor(side))
			}
		}
	})
}

func (p pair) draws() []Figure {
	draws, test := p.Detail.Draws, p.Relational
	if draws == nil || len(draws.Counts) == 0 || !test.R.Defined() {
		return nil
	}
	caption := fmt.Sprintf("The values of r in %s of the names among nodes of like prominence, and the value observed. It tests r, not RV.", english.Count(test.Permutations, "shuffle"))
	return p.figure("permutations", "Permutation test", caption, Column, 145, func(s *sheet) {
		s.heading("Is r more than chance?", p.Label)
		r := float64(test.R)
		s.legend(key{text: "shuffled", look: solid(square, silver)},
			key{text: "observed: r = " + minus(narrative.Decimal(test.R)) + ", p = " + narrative.Probability(test.P), line: pen(ink, 1.2)})
		values := noSpan().with(draws.Low, draws.High, r).padded(0.06)
		c := s.chart(axis{span: values, label: "relational correlation r"},
			axis{span: span{0, max(5, 1.05*float64(slices.Max(draws.Counts)))}, label: "shuffles", grid: true})
		width := (draws.High - draws.Low) / float64(len(draws.Counts))
		for i, count := range draws.Counts {
			if left := draws.Low + width*float64(i); count > 0 {
				c.box(c.bar(left, 0, left+max(width, values.size()/300), float64(count)), silver)
			}
		}
		c.line(pen(ink, 1.2), c.vertical(r)...)
	})
}
