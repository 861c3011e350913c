package story

import (
	"cmp"
	"context"
	"encoding/csv"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"rvf/internal/english"
)

// The columns of a draft that help to edit it.
const (
	mentionsColumn = "mentions"
	checkColumn    = "check"
	exampleColumn  = "example"
)

// Row is a row of a drafted cast list.
type Row struct {
	// Name is "-" for what is set aside.
	Name    string
	Aliases []string
	// Mentions counts the row's names in each source.
	Mentions []int
	// Check is what the user should look at, or why the row is set aside.
	Check   string
	Example string
}

// IsAside reports whether the row lists what is not to count.
func (r Row) IsAside() bool { return r.Name == nobody }

// Draft proposes a cast: the people who speak in a script or are named at least
// least times, the most frequent first, and then the names that are set aside.
// It gives no rows if it finds no one.
func Draft(ctx context.Context, sources []Source, least int) ([]Row, error) {
	s := newSurvey()
	languages := make([]*language, len(sources))
	for i, source := range sources {
		languages[i] = languageOf(source.text)
		s.language = languages[i]
		s.noteUsages(source.story(), i)
	}
	for i, source := range sources {
		s.language = languages[i]
		s.noteForms(source.story())
		if source.script != nil {
			s.noteSpeakers(source.script)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
	}
	s.language = languages[0]
	rows := s.group(least).rows()
	if len(rows) == 0 {
		return nil, nil
	}
	return rows, countMentions(rows, sources)
}

func (g *grouping) rows() []Row {
	people := g.byFrequency()
	listed := map[*person]bool{}
	for _, p := range people {
		reason := ""
		switch {
		case p.cues() > 0:
		case p.count() < g.least:
			reason = tooRare
		case !g.isAttested(p):
			reason = noEvidence
		}
		listed[p] = reason == ""
		for _, f := range p.forms {
			g.aside[f] = reason
		}
	}
	var rows []Row
	narrator := g.narrator(people)
	for _, p := range people {
		if listed[p] {
			rows = append(rows, p.row(listed, p == narrator))
		}
	}
	if rows == nil {
		return nil
	}
	return append(rows, g.rowsAside(listed)...)
}

// narrator returns, for a story in the first person, the one who is most often addressed but hardly speaks by name.
func (g *grouping) narrator(people []*person) (found *person) {
	most := 2
	for _, p := range people {
		if p.speeches() > 4*g.narratorSpeeches {
			return nil
		}
		called := p.sum(func(f *form) int { return f.called })
		if called > most && 4*p.speeches() < min(called, g.narratorSpeeches) {
			found, most = p, called
		}
	}
	return found
}

func (p *person) row(listed map[*person]bool, isNarrator bool) Row {
	slices.SortFunc(p.forms, byCount)
	// A speaker's name in capitals is the last choice for the row's name.
	name := p.forms[max(0, slices.IndexFunc(p.forms, func(f *form) bool { return !isCapitals(f.spelling) }))]
	row := Row{Name: name.listed()}
	for _, f := range p.forms {
		if f != name {
			row.Aliases = append(row.Aliases, f.listed())
		}
	}
	var checks []string
	var rivals []string
	for _, rival := range p.rivals {
		if listed[rival] && !sexesDiffer(sex(p.forms...), sex(rival.forms...)) && len(rivals) < 4 {
			rivals = append(rivals, rival.usual().spelling)
		}
	}
	if len(rivals) == 1 {
		rivals = append(rivals, "someone else")
	}
	if rivals != nil {
		checks = append(checks, "ambiguous: may mean "+strings.Join(rivals, " or "))
	}
	if listed[p.likely] {
		checks = append(checks, "perhaps belongs with "+p.likely.usual().spelling)
	}
	if isNarrator {
		checks = append(checks, `perhaps the narrator, whose "I" is not counted`)
	}
	for _, pair := range p.doubts {
		checks = append(checks, "is "+pair[0].spelling+" the same person as "+pair[1].spelling+"?")
	}
	row.Check = strings.ReplaceAll(strings.Join(checks, "; "), "?;", "?")
	return row
}

// listed keeps the article of a name that hardly comes without, so that "the Queen" does not find other queens.
func (f *form) listed() string {
	if 10*f.withDefinite >= 9*f.count && f.cues == 0 && len(f.spelling) < longestCue {
		return f.definite + " " + f.spelling
	}
	return f.spelling
}

// rowsAside lists the frequent names that are no people. It also lists a rare name such as
// "Mrs. Vale" or "Vale Street", which would otherwise count for the character Vale.
func (g *grouping) rowsAside(listed map[*person]bool) (rows []Row) {
	hidesCharacter := func(word string) bool { return g.forms[word] != nil && listed[g.forms[word].person] }
	var rare []string
	for _, f := range slices.SortedFunc(maps.Keys(g.aside), byCount) {
		switch reason := g.aside[f]; {
		case reason == "" || reason == ordinaryWord:
		case f.count >= g.least:
			rows = append(rows, Row{Name: nobody, Aliases: []string{f.spelling}, Check: reason})
		case slices.ContainsFunc(strings.Fields(f.key), hidesCharacter) && !f.isBare():
			rare = append(rare, f.spelling)
		}
	}
	slices.SortStableFunc(rows, func(a, b Row) int { return cmp.Compare(a.Check, b.Check) })
	for some := range slices.Chunk(rare, 8) {
		rows = append(rows, Row{Name: nobody, Aliases: some, Check: tooRare})
	}
	return rows
}

// countMentions counts as the text reader will, and takes an example for each row.
func countMentions(rows []Row, sources []Source) error {
	// Each row becomes a character here, so that what is set aside is counted too.
	named := make([]castRow, len(rows))
	for i, row := range rows {
		named[i].spellings = row.Aliases
		if !row.IsAside() {
			named[i].spellings = append([]string{row.Name}, row.Aliases...)
		}
		rows[i].Mentions = make([]int, len(sources))
	}
	cast, err := castOf(named)
	if err != nil {
		return err
	}
	var found []mention
	for i, source := range sources {
		for paragraph := range source.counted() {
			found = cast.aliases.mentions(found[:0], paragraph)
			for _, m := range found {
				row := &rows[m.character]
				row.Mentions[i]++
				if len(row.Example) < exampleReach && row.Mentions[i] < 10 {
					row.Example = example(paragraph, m)
				}
			}
		}
	}
	return nil
}

const exampleReach = 35 // bytes on each side of a name

// example returns whole words around a mention. It starts with a letter or "…", and so is never a formula.
func example(paragraph string, m mention) string {
	before, after := paragraph[:m.start], paragraph[m.end:]
	if len(before) > exampleReach {
		_, before, _ = strings.Cut(before[len(before)-exampleReach:], " ")
		before = "…" + before
	} else {
		before = strings.TrimLeftFunc(before, func(r rune) bool { return classOf(r) == gap })
	}
	if len(after) > exampleReach {
		after = after[:max(0, strings.LastIndexByte(after[:exampleReach], ' '))] + "…"
	}
	return english.Printable(before + paragraph[m.start:m.end] + after)
}

// WriteDraft writes a cast list that ReadCast reads. A byte-order mark makes
// spreadsheets keep its accents.
func WriteDraft(w io.Writer, rows []Row, sources []Source) error {
	header := []string{"name"}
	for _, source := range sources {
		header = append(header, mentionsColumn+" in "+source.Name)
	}
	records := [][]string{append(header, checkColumn, exampleColumn, "aliases")}
	width := len(records[0])
	for _, row := range rows {
		record := []string{row.Name}
		for _, mentions := range row.Mentions {
			record = append(record, strconv.Itoa(mentions))
		}
		record = append(append(record, row.Check, row.Example), row.Aliases...)
		records = append(records, record)
		width = max(width, len(record))
	}
	isASCII := true
	for i, record := range records {
		records[i] = append(record, make([]string, width-len(record))...)
		isASCII = isASCII && !slices.ContainsFunc(record, hasAccents)
	}
	if !isASCII {
		records[0][0] = "\ufeffname"
	}
	return csv.NewWriter(w).WriteAll(records)
}

func hasAccents(text string) bool { return len(text) != utf8.RuneCountInString(text) }
