package reporthtml

import (
	"fmt"
	"slices"
	"strings"

	"rvf/framework/report/figure"
	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

func (b *builder) comparisons() section {
	rows, note := b.Rows(mostRows)
	caption := "The last six columns are the five terms and their sum. " + note
	if slices.ContainsFunc(rows, func(c *result.Comparison) bool { return c.Relational.PAdjusted > c.Relational.P }) {
		caption += " “adj. p” allows for the number of pairs tested (Benjamini and Hochberg)."
	}
	if len(b.links) > 0 {
		caption += " A link leads to that comparison in detail."
	}
	var blocks []block
	if len(b.Series) > mostFindings && narrative.MostPairs(b.Series) > 1 {
		blocks = b.table("Medians over the pairs", "", narrative.Medians(b.Series), nil)
	}
	blocks = append(blocks, b.table("Every comparison", caption, narrative.Scores(rows, narrative.TermFields()...), func(i int) rowInfo {
		if narrative.MostPairs(b.Series) == 1 {
			return rowInfo{link: b.links[rows[i]]}
		}
		return rowInfo{names: []string{rows[i].A, rows[i].B}, link: b.links[rows[i]]}
	})...)
	return section{ID: "numbers", Title: "The numbers", Panels: []panel{{Blocks: blocks}}}
}

func (b *builder) corpora() section {
	s := section{ID: "versions", Title: "All versions", Choose: "Distance"}
	shown := b.Series[:min(mostCorpora, len(b.Series))]
	if len(shown) < len(b.Series) {
		s.Note = fmt.Sprintf("The first %d distances are shown; the svg and pdf reports draw all.", mostCorpora)
	}
	for i, series := range shown {
		p := panel{ID: fmt.Sprint("versions-", i+1), Title: series.Label, Blocks: b.figures(b.gallery.Series(series))}
		if len(b.Series) > mostFindings {
			p.Sentences = narrative.Overview(series)
		}
		if series.Corpus != nil {
			p.Blocks = append(p.Blocks, b.neighbours(series.Corpus)...)
		}
		s.Panels = append(s.Panels, p)
	}
	return s
}

func (b *builder) neighbours(c *result.Corpus) []block {
	versions := make([]int, min(mostRows, len(c.Neighbours)))
	for i := range versions {
		versions[i] = i
	}
	fields := []narrative.Field[int]{narrative.Words("version", func(i int) string { return c.Networks[i] })}
	for rank, title := range []string{"nearest", "second", "third"} {
		if !slices.ContainsFunc(c.Neighbours, func(near []result.Neighbour) bool { return len(near) <= rank }) {
			fields = append(fields, narrative.Words(title, func(i int) string {
				return fmt.Sprintf("%s (%s)", c.Neighbours[i][rank].Network, narrative.Decimal(result.Number(c.Neighbours[i][rank].RV)))
			}))
		}
	}
	return b.table("Nearest neighbours", "Each version's nearest versions, with their RV.", narrative.Tabulate(versions, fields...),
		func(i int) rowInfo { return rowInfo{names: c.Networks[i : i+1]} })
}

func (b *builder) sweeps() section {
	s := section{ID: "sweeps", Title: "Sweeps", Choose: "Sweep"}
	for i, sweep := range b.Sweeps() {
		s.Panels = append(s.Panels, panel{ID: fmt.Sprint("sweep-", i+1), Title: sweep[0].Plugin + ", over " + strings.Join(sweep[0].Swept, " and "),
			Blocks: b.figures(figure.Sweep(sweep))})
	}
	return s
}

func (b *builder) agreement() section {
	type ranking = result.Ranking
	type agreement = result.Agreement
	agreements, caption := b.Agreements, "RV and r between two distances on the same network; 1 means that they give it the same shape."
	if len(agreements) > mostRows {
		agreements, caption = agreements[:mostRows], caption+" The csv report has the remaining rows."
	}
	blocks := slices.Concat(b.figures(b.gallery.Agreement()),
		b.table("On each network", caption, narrative.Tabulate(agreements,
			narrative.Words("network", func(a agreement) string { return a.Network }),
			narrative.Words("distance", func(a agreement) string { return a.First }),
			narrative.Words("and distance", func(a agreement) string { return a.Second }),
			narrative.Numbers("RV", narrative.Decimal, func(a agreement) result.Number { return a.RV }),
			narrative.Numbers("r", narrative.Decimal, func(a agreement) result.Number { return a.R })), nil))
	if len(b.Rankings) > 1 {
		blocks = append(blocks, b.table("On the order of the pairs", "", narrative.Tabulate(b.Rankings[:min(mostRows, len(b.Rankings))],
			narrative.Words("distance", func(r ranking) string { return r.First }),
			narrative.Words("and distance", func(r ranking) string { return r.Second }),
			narrative.Counts("pairs", func(r ranking) int { return r.Pairs }),
			narrative.Numbers("Spearman", narrative.Decimal, func(r ranking) result.Number { return r.Spearman })), nil)...)
	}
	if len(blocks) > 1 {
		for i := range blocks {
			blocks[i].Wide = false
		}
	}
	return section{ID: "agreement", Title: "Agreement of the distances", Note: b.Agreement(), Panels: []panel{{Blocks: blocks}}}
}
