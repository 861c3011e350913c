package study

import (
	"fmt"
	"maps"
	"slices"

	"rvf/framework/core/corpus"
	"rvf/framework/result"
	"rvf/internal/advice"
	"rvf/internal/english"
)

// model is a test of a trait, set up for the networks that it covers. Versions are numbered in their order.
type model struct {
	corpus.Design
	// blocks are the sets of versions within which the test permutes.
	blocks [][]int
	// groups is nil where the tested trait is a quantity.
	groups map[string][]int
}

// newModel returns an error where the traits leave nothing to test.
func newModel(test *result.TraitTest, versions *result.Versions) (*model, error) {
	s := newSample(versions, test.Networks)
	if len(s.rows) < fewestVersions {
		problem := fmt.Errorf("the test of %q has only %s", test.By, english.Count(len(s.rows), "network"))
		return nil, advice.With(problem, "it needs at least %d", fewestVersions)
	}
	var adjust [][]float64
	for _, name := range test.Adjust {
		adjust = append(adjust, s.columns(name)...)
	}
	m := &model{Design: corpus.NewDesign(len(s.rows), adjust, s.columns(test.By))}
	m.blocks = inOrder(s.groups(test.Within))
	if versions.Trait(test.By).Numbers == nil {
		m.groups = s.groups(test.By)
	}
	switch {
	case len(s.groups(test.By)) < 2:
		return nil, advice.With(fmt.Errorf("all the networks have the same %q", test.By), "test a trait that varies")
	case len(m.Effect) == 0:
		return nil, advice.With(fmt.Errorf("%q follows from the traits that its test adjusts for", test.By),
			"remove one of them from adjust")
	case m.ResidualDF() < 1:
		return nil, advice.With(fmt.Errorf("the test of %q has too many groups for %d networks", test.By, len(s.rows)),
			"use fewer groups, adjust for fewer traits, or add networks")
	case !slices.ContainsFunc(m.blocks, func(block []int) bool { return s.varies(test.By, block) }):
		return nil, advice.With(fmt.Errorf("%q is the same within each %q, so shuffling there tests nothing",
			test.By, test.Within), "keep one network for each %q, and remove within", test.Within)
	}
	return m, nil
}

// sample is some rows of the table of versions.
type sample struct {
	versions *result.Versions
	rows     []int
}

func newSample(versions *result.Versions, networks []string) sample {
	row := make(map[string]int, len(versions.Networks))
	for i, name := range versions.Networks {
		row[name] = i
	}
	s := sample{versions: versions}
	for _, name := range networks {
		s.rows = append(s.rows, row[name])
	}
	return s
}

// groups lists the versions that have each value. Without a trait, all are in one group.
func (s sample) groups(name string) map[string][]int {
	trait, groups := s.versions.Trait(name), map[string][]int{}
	for v, row := range s.rows {
		value := ""
		if trait != nil {
			value = trait.Values[row]
		}
		groups[value] = append(groups[value], v)
	}
	return groups
}

func inOrder(groups map[string][]int) (lists [][]int) {
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		lists = append(lists, groups[name])
	}
	return lists
}

func (s sample) columns(name string) [][]float64 {
	trait := s.versions.Trait(name)
	if trait.Numbers == nil {
		return corpus.Indicators(len(s.rows), inOrder(s.groups(name)))
	}
	column := make([]float64, len(s.rows))
	for v, row := range s.rows {
		column[v] = float64(trait.Numbers[row])
	}
	return [][]float64{column}
}

func (s sample) varies(name string, block []int) bool {
	values := s.versions.Trait(name).Values
	return slices.ContainsFunc(block, func(v int) bool { return values[s.rows[v]] != values[s.rows[block[0]]] })
}

// completeTest adds what the table of RVs gives: R², F, p and the groups' spreads.
func completeTest(test *result.TraitTest, versions *result.Versions, all *comparisons) {
	m, err := newModel(test, versions)
	if err != nil {
		test.Undefined = "among the networks that have this distance, " + err.Error()
		return
	}
	table, complete := all.table(test.Label, test.Networks)
	if !complete {
		test.Undefined, test.Nodes = "some pairs of networks could not be compared", nil
		return
	}
	fit := table.Permanova(m.Design)
	test.RSquared, test.F = result.Number(fit.RSquared), result.Number(fit.F)
	test.DF, test.ResidualDF = len(m.Effect), m.ResidualDF()
	test.P = result.Number(fit.P(m.blocks, test.Permutations, test.Seed))
	switch {
	case !test.RSquared.Defined():
		test.Undefined = "the networks are all the same under this distance"
	case !test.F.Defined():
		test.Undefined = "the traits explain every difference between the networks, which leaves F without a value"
	}
	test.Groups = nil
	for _, name := range slices.Sorted(maps.Keys(m.groups)) {
		members := m.groups[name]
		spread := result.Number(table.Spread(members))
		test.Groups = append(test.Groups, result.Group{Name: name, Size: len(members), Spread: spread})
	}
}
