// Package narrative puts a result into words and tables, so that the terminal,
// the web page, CSV and LaTeX all say the same thing. Study.Sections is what
// people read, and Study.Data what programs read.
package narrative

import (
	"slices"

	"rvf/framework/result"
)

// Study is a result arranged for look-up.
type Study struct {
	*result.Result
	// Series has one entry for each distance that gave a comparison.
	Series []Series

	embeddings map[[2]string]*result.Embedding
	shortNames map[string]string
}

// Series is every comparison made under one distance.
type Series struct {
	result.Distance
	Comparisons []*result.Comparison
	// Corpus is nil unless three or more versions were all compared.
	Corpus *result.Corpus
}

// Pair is comparisons of the same two versions, in the order of the distances.
type Pair []*result.Comparison

type comparison = *result.Comparison

// New arranges a result.
func New(r *result.Result) *Study {
	s := &Study{Result: r, embeddings: make(map[[2]string]*result.Embedding, len(r.Embeddings))}
	s.shortNames = shortNames(s.versions())
	for i := range r.Embeddings {
		e := &r.Embeddings[i]
		s.embeddings[[2]string{e.Network, e.Label}] = e
	}
	for i := range r.Comparisons {
		c := &r.Comparisons[i]
		if i == 0 || c.Label != r.Comparisons[i-1].Label {
			s.Series = append(s.Series, s.newSeries(c.Measure))
		}
		last := &s.Series[len(s.Series)-1]
		last.Comparisons = append(last.Comparisons, c)
	}
	return s
}

// versions names all the experiment's networks, of which a shard may have read only some.
func (s *Study) versions() []string {
	if len(s.Settings.Networks) > len(s.Networks) {
		return s.Settings.Networks
	}
	return each(s.Networks, func(n result.Network) string { return n.Name })
}

func (s *Study) newSeries(m result.Measure) Series {
	series := Series{Distance: result.Distance{Measure: m}}
	if d := find(s.Distances, func(d result.Distance) bool { return d.Label == m.Label }); d != nil {
		series.Distance = *d
	}
	series.Corpus = find(s.Corpora, func(c result.Corpus) bool { return c.Label == m.Label })
	return series
}

// Embedding returns a network's map under a distance, or nil.
func (s *Study) Embedding(network, label string) *result.Embedding {
	return s.embeddings[[2]string{network, label}]
}

// Network returns a network by name, or nil.
func (s *Study) Network(name string) *result.Network {
	return find(s.Networks, func(n result.Network) bool { return n.Name == name })
}

func (s *Study) series(label string) *Series {
	return find(s.Series, func(series Series) bool { return series.Label == label })
}

// Pairs groups by pair of versions the comparisons that keep accepts.
func Pairs(series []Series, keep func(*result.Comparison) bool) []Pair {
	var pairs []Pair
	index := map[result.Pair]int{}
	for _, one := range series {
		for _, c := range one.Comparisons {
			if !keep(c) {
				continue
			}
			i, seen := index[pairOf(c)]
			if !seen {
				i, pairs = len(pairs), append(pairs, nil)
				index[pairOf(c)] = i
			}
			pairs[i] = append(pairs[i], c)
		}
	}
	return pairs
}

func pairOf(c comparison) result.Pair { return result.Pair{A: c.A, B: c.B} }

// Any accepts every comparison.
func Any(*result.Comparison) bool { return true }

// Detailed returns the comparisons that have per-node data, pair by pair.
func (s *Study) Detailed() []*result.Comparison {
	return slices.Concat(Pairs(s.Series, s.hasDetail)...)
}

func (s *Study) hasDetail(c comparison) bool {
	return c.Detail != nil && s.Embedding(c.A, c.Label) != nil && s.Embedding(c.B, c.Label) != nil
}

// MostPairs is the number of pairs under the distance that has most.
func MostPairs(series []Series) int {
	most := 0
	for _, one := range series {
		most = max(most, len(one.Comparisons))
	}
	return most
}

// Sweeps returns the series of each sweep that has at least two.
func (s *Study) Sweeps() [][]Series {
	var sweeps [][]Series
	for _, sweep := range s.Result.Sweeps {
		var settings []Series
		for _, label := range sweep.Labels {
			if series := s.series(label); series != nil {
				setting := *series
				setting.Swept = sweep.Swept // a distance may be in several sweeps
				settings = append(settings, setting)
			}
		}
		if len(settings) > 1 {
			sweeps = append(sweeps, settings)
		}
	}
	return sweeps
}
