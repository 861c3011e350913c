package narrative

import (
	"slices"

	"rvf/framework/result"
)

// Section is one topic of a report. Every reporter renders it, and the page adds figures by its Key.
type Section struct {
	// Key says what kind of section this is, as "finding". Several may have the same.
	Key, Title string
	// Label and Comparison say which distance and which comparison it is about, if only one.
	Label      string
	Comparison *result.Comparison
	// Sentences make one paragraph. The Tables follow it, and then the Items, as a list.
	Sentences []string
	Tables    []Table
	Items     []string
	// Gist, if there is one, is all that the terminal says of the section, as a list.
	Gist []string
	// Folded sections are for reference: the terminal leaves them out, and the page folds them away.
	Folded bool
}

// Sections returns all that there is to say, in the order of reading.
func (s *Study) Sections() []Section {
	sections := slices.Concat(
		[]Section{s.Finding()},
		each(s.Sweeps(), s.sweep),
		s.studySections(),
		s.changes(),
		[]Section{s.distances(), s.assumptions(), s.differences(), s.everyComparison(), s.everyTerm(), s.agreement()})
	for i := range sections {
		sections[i].Tables = filled(sections[i].Tables...)
	}
	return where(sections, func(section Section) bool {
		return len(section.Sentences)+len(section.Tables)+len(section.Items) > 0
	})
}

// filled drops the tables that have no row.
func filled(tables ...Table) []Table {
	return where(tables, func(t Table) bool { return len(t.Rows) > 0 })
}

// Data returns the whole tables that are declared here, for programs to read.
func (s *Study) Data() []Data {
	return append([]Data{s.comparisonData(), s.differenceData()}, s.studyData()...)
}
