// Package narrative puts a result into words and small tables, so that the
// terminal, the web page and LaTeX all say the same thing.
package narrative

import (
	"encoding/json"
	"slices"

	"rvf/framework/result"
)

// Study is a result arranged for look-up.
type Study struct {
	*result.Result
	// Series has one entry for each distance that gave a comparison.
	Series []Series

	settings struct {
		Permutations *int            `json:"permutations"`
		Compare      json.RawMessage `json:"compare"`
	}
	embeddings map[[2]string]*result.Embedding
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

// New arranges a result.
func New(r *result.Result) *Study {
	s := &Study{Result: r, embeddings: make(map[[2]string]*result.Embedding, len(r.Embeddings))}
	_ = json.Unmarshal(r.Configuration, &s.settings) // without settings, only hints are lost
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

func (s *Study) newSeries(m result.Measure) Series {
	series := Series{Distance: result.Distance{Measure: m}}
	if i := slices.IndexFunc(s.Distances, func(d result.Distance) bool { return d.Label == m.Label }); i >= 0 {
		series.Distance = s.Distances[i]
	}
	if i := slices.IndexFunc(s.Corpora, func(c result.Corpus) bool { return c.Label == m.Label }); i >= 0 {
		series.Corpus = &s.Corpora[i]
	}
	return series
}

// Embedding returns a network's map under a distance, or nil.
func (s *Study) Embedding(network, label string) *result.Embedding {
	return s.embeddings[[2]string{network, label}]
}

// Network returns a network by name, or nil.
func (s *Study) Network(name string) *result.Network {
	if i := slices.IndexFunc(s.Networks, func(n result.Network) bool { return n.Name == name }); i >= 0 {
		return &s.Networks[i]
	}
	return nil
}

// Pairs groups by pair of versions the comparisons that keep accepts.
func Pairs(series []Series, keep func(*result.Comparison) bool) []Pair {
	var pairs []Pair
	index := map[[2]string]int{}
	for _, one := range series {
		for _, c := range one.Comparisons {
			if !keep(c) {
				continue
			}
			i, seen := index[[2]string{c.A, c.B}]
			if !seen {
				i, pairs = len(pairs), append(pairs, nil)
				index[[2]string{c.A, c.B}] = i
			}
			pairs[i] = append(pairs[i], c)
		}
	}
	return pairs
}

// Any accepts every comparison.
func Any(*result.Comparison) bool { return true }

// Detailed returns the comparisons that have per-node data, pair by pair.
func (s *Study) Detailed() []*result.Comparison {
	return slices.Concat(Pairs(s.Series, func(c *result.Comparison) bool {
		return c.Detail != nil && s.Embedding(c.A, c.Label) != nil && s.Embedding(c.B, c.Label) != nil
	})...)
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
	for start, end := 0, 0; start < len(s.Series); start = end {
		for end < len(s.Series) && s.Series[end].Sweep == s.Series[start].Sweep {
			end++
		}
		if s.Series[start].Sweep > 0 && end-start > 1 {
			sweeps = append(sweeps, s.Series[start:end])
		}
	}
	return sweeps
}

// Against names the version that every other was compared with, if that was the choice.
func (s *Study) Against() string {
	var compare struct{ Against string }
	_ = json.Unmarshal(s.settings.Compare, &compare) // the other choices are plain words
	return compare.Against
}
