package reporthtml

import (
	"context"
	"fmt"
	"slices"

	"rvf/framework/report/figure"
	"rvf/framework/report/narrative"
	"rvf/framework/result"
	"rvf/internal/english"
)

// These keep the page quick to open, whatever the size of the result.
const (
	mostFindings = 4      // distances told in sentences at the top
	mostRows     = 2000   // of a table of comparisons, or of networks
	mostNodes    = 25_000 // over all the comparisons in detail, after the first two
	mostCorpora  = 12
	mostNotices  = 200
)

// page is what the template shows.
type page struct {
	*narrative.Study
	Lead     []string
	Findings []panel
	Key      string
	Notices  []notices
	Sections []section
	Settings settings
	Index    index
}

// section shows its panels in a row, or if they are many, one at a time.
type section struct {
	ID, Title, Note string
	Choose          string // what a panel is of
	Panels          []panel
}

type panel struct {
	ID, Title string
	Scores    *result.Comparison
	Sentences []string
	Blocks    []block
}

type notices struct {
	Class, Title, More string
	First, Rest        []result.Notice
}

type builder struct {
	page
	ctx     context.Context
	err     error
	gallery *figure.Gallery
	links   map[*result.Comparison]string
}

func build(ctx context.Context, s *narrative.Study, mostDetails int) (page, error) {
	b := &builder{ctx: ctx, gallery: figure.NewGallery(s), links: map[*result.Comparison]string{},
		page: page{Study: s, Key: narrative.Key, Index: index{Names: []string{}, numbers: map[string]int{}}}}
	b.findings()
	b.notices("failures", "What failed", s.Failures)
	b.notices("warnings", "Warnings", s.Warnings)
	details := b.details(mostDetails)
	clear(b.Index.numbers) // from here on names are of versions: the Gospel of John is not the man
	sections := []section{b.comparisons(), b.sweeps(), b.corpora(), b.agreement(), details}
	if narrative.MostPairs(s.Series) == 1 && len(s.Sweeps()) == 0 {
		sections = []section{details, b.comparisons(), b.agreement()}
	}
	for _, one := range sections {
		if one.Panels = slices.DeleteFunc(one.Panels, func(p panel) bool { return len(p.Blocks) == 0 }); len(one.Panels) > 0 {
			b.Sections = append(b.Sections, one)
		}
	}
	b.Settings = b.settings()
	return b.page, b.err
}

// told reports whether the top of the page tells each comparison in full.
func (b *builder) told() bool {
	return narrative.MostPairs(b.Series) == 1 && len(b.Series) <= mostFindings
}

func (b *builder) findings() {
	pairs := narrative.Pairs(b.Series, func(*result.Comparison) bool { return b.told() })
	switch {
	case len(b.Series) == 0:
		b.Lead = []string{"No comparison could be made."}
	case b.told():
		oneCast := len(pairs) == 1 && pairs[0].SameCast()
		if oneCast {
			b.Lead = []string{narrative.Cast(pairs[0][0])}
		}
		for _, series := range b.Series {
			sentences := narrative.Overview(series)
			if oneCast {
				sentences = sentences[1:]
			}
			b.Findings = append(b.Findings, panel{Title: series.Label, Scores: series.Comparisons[0], Sentences: sentences})
		}
	default:
		sweeps := b.Sweeps()
		for _, series := range b.Series {
			// Its trend stands for a long sweep.
			if len(b.Findings) < mostFindings && (len(b.Series) <= mostFindings || series.Sweep == 0 || len(sweeps) == 0) {
				b.Findings = append(b.Findings, panel{Title: series.Label, Sentences: narrative.Overview(series)})
			}
		}
		if len(b.Findings) == 0 && len(b.Series[0].Comparisons) == 1 {
			b.Lead = append(b.Lead, narrative.Cast(b.Series[0].Comparisons[0]))
		}
	}
	for _, sweep := range b.Sweeps() {
		b.Lead = append(b.Lead, narrative.Trend(sweep))
	}
}

func (b *builder) notices(class, title string, all []result.Notice) {
	if len(all) == 0 {
		return
	}
	kept := narrative.Varied(all, mostNotices)
	list := notices{Class: class, Title: title, First: narrative.Varied(kept, 5)}
	list.Rest = slices.DeleteFunc(slices.Clone(kept), func(n result.Notice) bool { return slices.Contains(list.First, n) })
	if list.More = english.Integer(len(all)-len(list.First)) + " more"; len(kept) < len(all) {
		list.More += fmt.Sprintf(" (%d here, all in result.json)", len(list.Rest))
	}
	b.Notices = append(b.Notices, list)
}

func (b *builder) details(limit int) section {
	s := section{ID: "details", Title: "In detail", Choose: "Comparison"}
	nodes := 0
	for i, c := range b.Detailed() {
		if nodes += len(c.Detail.Nodes); i >= limit || i >= 2 && nodes > mostNodes {
			break
		}
		b.links[c] = fmt.Sprint("detail-", i+1)
		s.Panels = append(s.Panels, b.detail(c))
	}
	if len(s.Panels) < len(b.Comparisons) {
		s.Note = fmt.Sprintf("%s of the %s are shown node by node. For any other pair, run `rvf compare` on its two files.",
			english.Integer(len(s.Panels)), english.Count(len(b.Comparisons), "comparison"))
	}
	return s
}

func (b *builder) detail(c *result.Comparison) panel {
	p := panel{ID: b.links[c], Title: narrative.PairName(c) + ": " + c.Label}
	if !b.told() {
		p.Scores, p.Sentences = c, append([]string{narrative.Cast(c)}, narrative.Finding(c)...)
	}
	inA, inB := b.Embedding(c.A, c.Label).Nodes, b.Embedding(c.B, c.Label).Nodes
	for _, node := range c.Detail.Nodes {
		if node.A >= 0 && node.B >= 0 {
			b.Index.number(node.Name, inA[node.A], inB[node.B])
		}
	}
	for _, f := range b.gallery.Comparison(c) {
		p.Blocks = append(p.Blocks, b.figures([]figure.Figure{f})...)
		if f.Kind == "terms" {
			p.Blocks = append(p.Blocks, block{Terms: narrative.Terms(c)})
		}
		if f.Kind == "shares" {
			changes := b.table("Pairs that changed most", "", narrative.Changes(c, 10), func(i int) rowInfo {
				return rowInfo{names: []string{c.Detail.Pairs[i].First, c.Detail.Pairs[i].Second}}
			})
			for _, table := range changes {
				table.Wide = false
				p.Blocks = append(p.Blocks, table)
			}
		}
	}
	p.Blocks = append(p.Blocks, b.table("Every node", "“Move” is the length of the node's arrow in the overlaid maps.", b.Nodes(c, len(c.Detail.Nodes)),
		func(i int) rowInfo { return rowInfo{names: []string{c.Detail.Nodes[i].Name}} })...)
	return p
}
