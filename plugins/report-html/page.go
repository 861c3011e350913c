package reporthtml

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"rvf/framework/report/figure"
	"rvf/framework/report/narrative"
	"rvf/framework/result"
	"rvf/internal/english"
)

const (
	shownNotices = 3
	mostNotices  = 200
)

// page is what the template shows.
type page struct {
	Title, Scope string
	Finding      panel
	// Answers are the sentences of the sections about all the versions, brought up to the first screen.
	Answers  []answer
	Notices  []notices
	Glossary []narrative.Column
	Sections []section

	Provenance              panel
	Configuration, Citation string
	// Names are those that can be lit up, by their numbers.
	Names []string
}

type answer struct {
	// Link is the id of the section, unless its text is all that it has.
	Title, Link      string
	Sentences, Items []string
}

// section shows one of its panels at a time.
type section struct {
	ID, Title, Note string
	Folded          bool
	// Choose says what a panel is of, where there are several.
	Choose string
	Panels []panel
}

type panel struct {
	ID, Title        string
	Sentences, Items []string
	// Beside is a figure that stands next to the text. Blocks come below that, and More are folded away.
	Beside       *block
	Blocks, More []*block
}

// block is one cell of the page's grid: a figure or a table.
type block struct {
	// File is the name, without its extension, under which a reader saves it.
	File           string
	Title, Caption string
	Wide           bool

	Pictures []picture
	table
}

type notices struct {
	Class, Title, More string
	First, Rest        []result.Notice
}

type builder struct {
	study   *narrative.Study
	gallery *figure.Gallery
	names   index
	files   narrative.FileNames
	// links holds the id of each comparison's panel.
	links map[*result.Comparison]string
	// figures are all that the page shows, each once. They are drawn at the end.
	figures []placedFigure
}

func build(ctx context.Context, s *narrative.Study, mostDetails int) (page, error) {
	b := &builder{study: s, gallery: figure.NewGallery(s), files: narrative.FileNames{}}
	p := page{Title: s.Title(), Scope: s.Scope(), Citation: narrative.Citation}
	if len(s.Series) > 0 {
		p.Glossary = narrative.Glossary()
	}
	p.Notices = slices.Concat(
		noticeList("failures", "What failed", s.Failures),
		noticeList("warnings", "Warnings", s.Warnings))
	var configuration bytes.Buffer
	_ = json.Indent(&configuration, s.Configuration, "", "  ") // it was read as JSON
	p.Configuration = configuration.String()

	detailed := b.chooseDetails(mostDetails)
	b.tell(&p)
	p.Sections = slices.Concat(p.Sections, []section{b.versions(), b.details(detailed)})
	p.Sections = slices.DeleteFunc(p.Sections, func(one section) bool { return len(one.Panels) == 0 })
	// What is folded comes last, and the figures of single comparisons and distances first among it.
	slices.SortStableFunc(p.Sections, func(a, b section) int { return a.depth() - b.depth() })

	provenance := s.Provenance()
	p.Provenance = panel{Title: provenance.Title, Sentences: provenance.Sentences, More: b.tables(provenance)}

	err := b.drawFigures(ctx)
	p.Names = append([]string{}, b.names.shown...)
	return p, err
}

func (s section) depth() int {
	switch {
	case !s.Folded:
		return 0
	case s.Choose != "":
		return 1
	}
	return 2
}

func noticeList(class, title string, all []result.Notice) []notices {
	if len(all) == 0 {
		return nil
	}
	kept := narrative.Varied(all, mostNotices)
	list := notices{Class: class, Title: title, First: narrative.Varied(kept, shownNotices)}
	shown := func(n result.Notice) bool { return slices.Contains(list.First, n) }
	list.Rest = slices.DeleteFunc(slices.Clone(kept), shown)
	list.More = english.Integer(len(all)-len(list.First)) + " more"
	if len(kept) < len(all) {
		list.More += fmt.Sprintf(" (%d here, all in result.json)", len(list.Rest))
	}
	return []notices{list}
}
