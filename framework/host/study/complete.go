// Package study answers the questions that concern many versions, or the parts of two.
// What needs the versions' kernels is found during a run, and Complete adds what needs every RV.
package study

import (
	"slices"
	"sync"

	"rvf/framework/core/corpus"
	"rvf/framework/result"
)

const (
	// fewestVersions is the least number that makes a corpus, a consensus or a series.
	fewestVersions = 3
	// neighbourCount is how many nearest versions are listed for each.
	neighbourCount = 5
)

// Complete fills in all that needs every comparison of an experiment, whatever their order: the corpora,
// rankings and adjusted p-values, each version's likeness to the consensus, and the tests of traits.
// Ties follow the order of r.Networks.
func Complete(r *result.Result) {
	all := collect(r)
	r.Corpora, r.Rankings = nil, nil
	for d, label := range all.labels {
		adjustP(all.tests[d])
		if members := corpus.FullyCompared(len(all.names), all.pairs[d]); len(members) >= fewestVersions {
			r.Corpora = append(r.Corpora, all.describe(label, members))
		}
	}
	for _, ranking := range corpus.Rankings(all.pairs) {
		r.Rankings = append(r.Rankings, result.Ranking{
			First: all.labels[ranking.First], Second: all.labels[ranking.Second],
			Pairs: ranking.Pairs, Spearman: result.Number(ranking.Spearman),
		})
	}
	completeConsensus(r, all)
	dropRefusedSeries(r)
	for i := range r.Tests {
		completeTest(&r.Tests[i], r.Versions, all)
	}
}

// comparisons are those of a result, with their versions and distances numbered.
type comparisons struct {
	names   []string
	numbers map[string]int32
	labels  []string
	// pairs and tests have a list for each distance, of the RVs and the p-values that are defined.
	pairs [][]corpus.Pair
	tests [][]*result.Relational
}

// collect also clears the adjusted p-values.
func collect(r *result.Result) *comparisons {
	all := &comparisons{numbers: make(map[string]int32, len(r.Networks))}
	for i := range r.Networks {
		all.number(r.Networks[i].Name)
	}
	expected := len(r.Comparisons) / max(1, len(r.Distances))
	for _, d := range r.Distances {
		all.distance(d.Label, expected)
	}
	var d int
	var a int32
	for i := range r.Comparisons {
		c := &r.Comparisons[i]
		if i == 0 || c.Label != all.labels[d] || c.A != all.names[a] {
			d, a = all.distance(c.Label, expected), all.number(c.A)
		}
		if c.RV.Defined() {
			b := all.number(c.B)
			all.pairs[d] = append(all.pairs[d], corpus.Pair{A: min(a, b), B: max(a, b), RV: float64(c.RV)})
		}
		c.Relational.PAdjusted = result.None()
		if c.Relational.P.Defined() {
			all.tests[d] = append(all.tests[d], &c.Relational)
		}
	}
	return all
}

func (all *comparisons) number(name string) int32 {
	v, known := all.numbers[name]
	if !known {
		v = int32(len(all.names))
		all.numbers[name] = v
		all.names = append(all.names, name)
	}
	return v
}

func (all *comparisons) distance(label string, capacity int) int {
	if d := slices.Index(all.labels, label); d >= 0 {
		return d
	}
	all.labels = append(all.labels, label)
	all.pairs = append(all.pairs, make([]corpus.Pair, 0, capacity))
	all.tests = append(all.tests, nil)
	return len(all.labels) - 1
}

// table returns the RVs of some networks under a distance, and whether none is missing.
func (all *comparisons) table(label string, networks []string) (corpus.Table, bool) {
	members := make([]int32, len(networks))
	for i, name := range networks {
		members[i] = all.number(name)
	}
	d := all.distance(label, 0)
	return corpus.NewTable(members, all.pairs[d])
}

func adjustP(tests []*result.Relational) {
	values := make([]float64, len(tests))
	for i, test := range tests {
		values[i] = float64(test.P)
	}
	for i, adjusted := range corpus.AdjustP(values) {
		tests[i].PAdjusted = result.Number(adjusted)
	}
}

func (all *comparisons) describe(label string, members []int32) result.Corpus {
	c := result.Corpus{Label: label}
	table, _ := corpus.NewTable(members, all.pairs[all.distance(label, 0)])
	var points [][2]float64
	var mapping sync.WaitGroup
	mapping.Go(func() { points, c.Explained = table.Plane() })
	joins, leaves := table.Tree()
	for _, join := range joins {
		c.Tree = append(c.Tree, result.Join(join))
	}
	for _, v := range leaves {
		var neighbours []result.Neighbour
		for _, other := range table.Nearest(v, neighbourCount) {
			name := all.names[members[other]]
			neighbours = append(neighbours, result.Neighbour{Network: name, RV: table.Row(v)[other]})
		}
		c.Networks = append(c.Networks, all.names[members[v]])
		c.Neighbours = append(c.Neighbours, neighbours)
	}
	mapping.Wait()
	for _, v := range leaves {
		c.Map = append(c.Map, points[v])
	}
	return c
}

// completeConsensus drops a consensus of which some pair could not be compared. That pair is among the failures.
func completeConsensus(r *result.Result, all *comparisons) {
	var kept []result.Consensus
	for _, consensus := range r.Consensus {
		table, complete := all.table(consensus.Label, consensus.Networks)
		if complete {
			consensus.RV = numbers(table.Likeness())
			kept = append(kept, consensus)
		}
	}
	r.Consensus = kept
}

func numbers(values []float64) []result.Number {
	converted := make([]result.Number, len(values))
	for i, value := range values {
		converted[i] = result.Number(value)
	}
	return converted
}
