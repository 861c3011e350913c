package reporthtml

import (
	"fmt"
	"slices"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

// These keep the page quick to open, whatever the size of the result.
const (
	mostNodes     = 25_000 // over all the comparisons in detail, after the first two
	mostDistances = 12     // that get figures of all the versions
)

// chooseDetails gives a link to each comparison that will have a panel, and a number to each of its nodes.
func (b *builder) chooseDetails(limit int) (chosen []*result.Comparison) {
	b.links = map[*result.Comparison]string{}
	nodes := 0
	for _, c := range b.gallery.Detailed(limit) {
		nodes += len(c.Detail.Nodes)
		if len(chosen) >= 2 && nodes > mostNodes {
			break
		}
		chosen = append(chosen, c)
		b.links[c] = fmt.Sprint("detail-", len(chosen))
		inA, inB := b.study.Embedding(c.A, c.Label).Nodes, b.study.Embedding(c.B, c.Label).Nodes
		for _, node := range c.Detail.Nodes {
			if node.A >= 0 && node.B >= 0 {
				b.names.node(node.Name, inA[node.A], inB[node.B])
			}
		}
	}
	return chosen
}

func (b *builder) details(chosen []*result.Comparison) section {
	s := section{ID: "details", Title: "Networks, maps and every node", Choose: "Comparison", Folded: true}
	seen := map[[2]string]bool{}
	for _, c := range chosen {
		figures := b.gallery.Comparison(c)
		if pair := [2]string{c.A, c.B}; !seen[pair] { // the networks are large, and the same under each distance
			seen[pair] = true
			figures = append(b.gallery.Networks(c), figures...)
		}
		told := b.study.Explain(c)
		s.Panels = append(s.Panels, panel{
			ID: b.links[c], Title: b.study.PairName(c) + ": " + b.study.DistanceTitle(c.Label),
			Sentences: told.Sentences, Items: told.Items, Blocks: slices.Concat(b.place(figures), b.tables(told)),
		})
	}
	s.Note = b.study.DetailHint(len(chosen))
	return s
}

// versions has the figures of all the pairs, with a panel for each distance.
func (b *builder) versions() section {
	s := section{ID: "versions", Title: "All the versions: heat map, map and tree", Choose: "Distance", Folded: true}
	shown := b.study.Series[:min(mostDistances, len(b.study.Series))]
	if len(shown) < len(b.study.Series) {
		s.Note = fmt.Sprintf("The first %d distances are shown; the svg and pdf reports draw all.", mostDistances)
	}
	for i, series := range shown {
		p := panel{ID: fmt.Sprint("versions-", i+1), Title: b.study.DistanceTitle(series.Label)}
		p.Blocks = b.place(b.gallery.Series(series))
		if len(p.Blocks) == 0 {
			continue
		}
		p.Sentences = b.study.Overview(series)
		p.Blocks = append(p.Blocks, b.tables(narrative.Section{Label: series.Label,
			Tables: []narrative.Table{b.study.Neighbours(series)}})...)
		s.Panels = append(s.Panels, p)
	}
	return s
}
