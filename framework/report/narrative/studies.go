package narrative

import (
	"fmt"
	"iter"
	"slices"

	"rvf/framework/result"
	"rvf/internal/english"
)

// The keys of the sections about many versions, and about parts.
const (
	TraitsSection    = "traits"
	PartsSection     = "parts"
	ConsensusSection = "consensus"
	SeriesSection    = "series"
)

const (
	// studyNames is how many nodes a sentence of these sections names.
	studyNames = 4
	// studyRows bounds their tables of nodes and of versions. The csv report has every row.
	studyRows = 100
)

// studySections puts first what the configuration asked for.
func (s *Study) studySections() []Section {
	headline := s.Headline()
	if headline == nil {
		return nil
	}
	label := headline.Label
	sections := slices.Concat(
		s.traitsSection(label), s.partsSection(), s.consensusSection(label), s.seriesSection(label))
	if len(s.NotStudied) > 0 {
		tooLarge := Section{Key: "not-studied", Title: "What was too large to compute", Sentences: s.NotStudied}
		sections = append(sections, tooLarge)
	}
	return sections
}

// studyData has the tables of the studies that the result holds, under every distance.
func (s *Study) studyData() []Data {
	return slices.Concat(s.traitsData(), s.partsData(), s.consensusData(), s.seriesData())
}

// entry is a row of a table: the k-th of something that a study lists.
type entry[T any] struct {
	of *T
	k  int
}

// entries yields count(study) rows for each study.
func entries[T any](studies []T, count func(*T) int) iter.Seq[entry[T]] {
	return func(yield func(entry[T]) bool) {
		for i := range studies {
			for k := range count(&studies[i]) {
				if !yield(entry[T]{&studies[i], k}) {
					return
				}
			}
		}
	}
}

// entriesOf returns the first count rows of one study.
func entriesOf[T any](study *T, count int) []entry[T] {
	rows := make([]entry[T], count)
	for k := range rows {
		rows[k] = entry[T]{study, k}
	}
	return rows
}

// listOf writes some items as "a, b and c".
func listOf[T any](items []T, write func(T) string) string { return english.List(each(items, write)) }

// withShare gives "Ned (9.1%)".
func withShare(name string, share float64) string {
	return fmt.Sprintf("%s (%s)", name, english.Percent(share))
}

// shareField is a column of shares.
func shareField[T any](title string, of func(T) float64) Field[T] {
	format := func(share result.Number) string { return english.Percent(float64(share)) }
	return Numbers(title, format, func(row T) result.Number { return result.Number(of(row)) })
}

// labelField names the distance in Data.
func labelField[T any](of func(T) string) Field[T] { return Words("", of).As("label") }
