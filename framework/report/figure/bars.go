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

const (
	barsHeight  = 165
	nodesHeight = 205
	// mostBars is the number of nodes in a chart that gives each a row.
	mostBars = 15
)

// value writes a number after the end of a horizontal bar.
func (c chart) value(x, y float64, number string) {
	c.FillText(lettering(labelSize, ink, text.XLeft), c.at(max(0, x), y).Add(vg.Point{X: 5}), narrative.Minus(number))
}

func (p pair) terms() []Figure {
	if !narrative.HasTerms(p.Comparison) || narrative.Identical(p.Comparison) {
		return nil
	}
	terms := append(p.study.Terms(p.Comparison), narrative.Term{Name: "sum, −ln RV", Value: p.Dissimilarity})
	caption := "The five terms add up to the dissimilarity −ln RV. " +
		"A bar to the right sets the versions apart; one to the left brings them together."
	return p.figure("terms", "The five terms", caption, barsHeight, func(s *sheet) {
		s.heading("Where the difference lies", p.distance)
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

// nodeRows draws a chart of percentages with a row for each node.
func (s *sheet) nodeRows(nodes []result.NodeShare, largest float64, label string) chart {
	var labels []string
	for _, node := range nodes {
		labels = append(labels, node.Name)
	}
	values := span{0, largest}
	c := s.chart(axis{span: values, ticks: values.ticks("%"), label: label, grid: true}, names(labels, 85).downwards())
	for i, node := range nodes {
		c.row(node.Name, -float64(i))
	}
	return c
}

func (p pair) shares() []Figure {
	if narrative.Identical(p.Comparison) || len(p.Detail.Nodes) == 0 {
		return nil
	}
	nodes := p.Detail.Nodes[:min(mostBars, len(p.Detail.Nodes))]
	caption := "The nodes with the largest shares of the difference. Over all nodes the shares add up to 100%."
	return p.figure("shares", "Who makes the difference", caption, nodesHeight, func(s *sheet) {
		s.heading("Who makes the difference", p.study.PairName(p.Comparison)+", "+p.distance)
		s.legend(p.keysOf(nodes)...)
		c := s.nodeRows(nodes, 120*narrative.Part(p.Comparison, nodes[0].Share), "share of the difference")
		for i, node := range nodes {
			part, y := narrative.Part(p.Comparison, node.Share), -float64(i)
			c.line(pen(lookOf(node).hue(), 1), c.at(0, y), c.at(100*part, y))
			c.mark(lookOf(node), c.at(100*part, y), 2.6)
			c.value(100*part, y, english.Percent(part))
		}
	})
}

func (p pair) weights() []Figure {
	nodes := slices.Clone(p.Detail.Nodes)
	heaviest := func(n result.NodeShare) float64 { return max(p.weight(n, 0), p.weight(n, 1)) }
	slices.SortStableFunc(nodes, func(a, b result.NodeShare) int { return cmp.Compare(heaviest(b), heaviest(a)) })
	nodes = nodes[:min(mostBars, len(nodes))]
	caption := fmt.Sprintf("The weights of the %s, as shares of each version's total. "+
		"A node with one bar is compared in one version only.", english.Count(len(nodes), "heaviest node"))
	return p.figure("weights", "Node weights", caption, nodesHeight, func(s *sheet) {
		s.heading("Who is prominent", p.study.PairName(p.Comparison))
		s.legend(p.sideKeys()...)
		c := s.nodeRows(nodes, 105*heaviest(nodes[0]), "weight")
		for i, node := range nodes {
			for side := range 2 {
				bottom := -float64(i) - 0.36*float64(side)
				c.box(c.bar(0, bottom, 100*p.weight(node, side), bottom+0.36), sideColor(side))
			}
		}
	})
}

func (p pair) scree() []Figure {
	axes := min(mostBars, max(len(p.sides[0].Eigenvalues), len(p.sides[1].Eigenvalues)))
	caption := "The share of each version's spread (its inertia) that lies on each axis. " +
		"A map shows two axes; RV uses all."
	return p.figure("scree", "Scree plot", caption, barsHeight, func(s *sheet) {
		s.heading("What each axis shows", p.distance)
		s.legend(p.sideKeys()...)
		var labels []string
		for a := range axes {
			labels = append(labels, fmt.Sprint(a+1))
		}
		x, values := names(labels, 20), span{0, 105 * max(explained(p.sides[0], 0), explained(p.sides[1], 0), 1e-4)}
		x.label = "axis"
		c := s.chart(x, axis{span: values, ticks: values.ticks("%"), label: "share of the spread", grid: true})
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
	caption := fmt.Sprintf("The values of r in %s of the names among nodes of similar prominence, "+
		"and the value observed. It tests r, not RV.", english.Count(test.Permutations, "shuffle"))
	return p.figure("permutations", "Permutation test", caption, barsHeight, func(s *sheet) {
		s.heading("Is r more than chance?", p.distance)
		shown := narrative.Minus(narrative.Decimal(test.R))
		observed := "observed: r = " + shown + ", p = " + narrative.Probability(test.P)
		s.legend(key{text: "shuffled", look: solid(square, silver)}, key{text: observed, line: pen(ink, 1.2)})
		r := float64(test.R)
		values := noSpan().with(draws.Low, draws.High, r).padded(0.06)
		c := s.chart(axis{span: values, label: "relational correlation r"},
			axis{span: span{0, max(5, 1.05*float64(slices.Max(draws.Counts)))}, label: "shuffles", grid: true})
		width := (draws.High - draws.Low) / float64(len(draws.Counts))
		for i, count := range draws.Counts {
			if count > 0 {
				left := draws.Low + width*float64(i)
				c.box(c.bar(left, 0, left+max(width, values.size()/300), float64(count)), silver)
			}
		}
		c.line(pen(ink, 1.2), c.vertical(r)...)
	})
}
