package figure

import (
	"cmp"
	"slices"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

func (g *Gallery) consensusFigures(series narrative.Series) []Figure {
	c := g.study.ConsensusUnder(series.Label)
	if c == nil {
		return nil
	}
	return []Figure{g.consensusMap(c), g.typicalVersions(series, c)}
}

func (g *Gallery) consensusMap(c *result.Consensus) Figure {
	all := key{text: "in every version", look: solid(circle, blue)}
	most := key{text: "in more than half", look: solid(square, green)}
	few := key{text: "in fewer", look: hollow(circle, slate)}
	scale := 0.8 * radiusScale(slices.Max(c.Weights), len(c.Nodes))
	dots, used := make([]dot, len(c.Nodes)), map[string]bool{}
	for i, name := range c.Nodes {
		kind := few
		switch {
		case c.Presence[i] == len(c.Networks):
			kind = all
		case 2*c.Presence[i] > len(c.Networks):
			kind = most
		}
		used[kind.text] = true
		dots[i] = dot{name, c.Map[i][0], c.Map[i][1], radius(scale, c.Weights[i], len(dots)), kind.look, c.Weights[i]}
	}
	keys := slices.DeleteFunc([]key{all, most, few}, func(k key) bool { return !used[k.text] })
	m := newNodeMap(view{dots, axisLabel(1, c.Explained[0]), axisLabel(2, c.Explained[1])})
	distance := g.study.DistanceTitle(c.Label)
	f := Figure{
		Kind: "consensus", About: []string{c.Label}, Title: "The consensus: " + distance,
		Caption: "The map that the versions have in common. Nodes lie near each other where they do so in the " +
			"versions on average, and area shows their mean weight." + m.remark(),
	}
	return f.of(mapHeight, m.panels("The consensus", distance, keys)...)
}

func (g *Gallery) typicalVersions(series narrative.Series, c *result.Consensus) Figure {
	colors := g.firstColoring()
	var rows []lollipop
	for v, network := range c.Networks {
		name, rv := g.study.Name(network), c.RV[v]
		rows = append(rows, lollipop{network, name, float64(rv), narrative.Decimal(rv), colors.look(network)})
	}
	slices.SortStableFunc(rows, func(p, q lollipop) int { return cmp.Compare(q.value, p.value) })
	caption := "Each version's RV with the consensus, which is the average of all the versions." + colors.remark()
	if len(rows) > 2*mostBars {
		rows = slices.Delete(rows, mostBars, len(rows)-mostBars)
		caption += " The versions between the most and the least typical are not shown."
	}
	const title = "Typical versions"
	f := g.figureOf(series, "typical", title, caption)
	return f.of(lollipopsHeight(len(rows)+len(colors.keys)/2), func(s *sheet) {
		s.heading(title, g.study.DistanceTitle(c.Label))
		s.legend(colors.keys...)
		s.lollipops(rows, "RV with the consensus", "")
	})
}
