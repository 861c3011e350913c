package reporthtml

import (
	"slices"

	"rvf/framework/report/narrative"
)

// tell puts the narrative's sections on the page, each with its figures.
func (b *builder) tell(p *page) {
	ids := narrative.FileNames{}
	for _, told := range b.gallery.Sections() {
		figures, tables := b.place(told.Figures), b.tables(told.Section)
		id, content := ids.Stem(told.Key), panel{Sentences: told.Sentences, Items: told.Items}
		switch {
		case told.Folded:
			content.Blocks = slices.Concat(figures, tables)
		case told.Key == "finding":
			content.Beside, content.Blocks = firstAndRest(figures, tables)
			p.Finding = content
			continue
		case told.Comparison != nil:
			content.Beside, content.More = firstAndRest(figures, tables)
		case len(figures)+len(tables) == 0:
			p.Answers = append(p.Answers, answer{Title: told.Title, Sentences: told.Sentences, Items: told.Items})
			continue
		default:
			p.Answers = append(p.Answers, answer{Title: told.Title, Link: id, Sentences: told.Sentences})
			content.Sentences = nil
			content.Blocks, content.More = firstRow(slices.Concat(figures, tables))
		}
		one := section{ID: id, Title: told.Title, Folded: told.Folded, Panels: []panel{content}}
		p.Sections = append(p.Sections, one)
	}
}

// firstAndRest takes out the first figure, if there is one.
func firstAndRest(figures, tables []*block) (first *block, rest []*block) {
	if len(figures) == 0 {
		return nil, tables
	}
	return figures[0], slices.Concat(figures[1:], tables)
}

// firstRow takes out the blocks that fill one row of the page.
func firstRow(blocks []*block) (row, rest []*block) {
	if len(blocks) > 1 && !blocks[0].Wide && !blocks[1].Wide {
		return blocks[:2], blocks[2:]
	}
	return blocks[:1], blocks[1:]
}
