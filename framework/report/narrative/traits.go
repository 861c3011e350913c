package narrative

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"rvf/framework/result"
	"rvf/internal/english"
)

const (
	// unequalSpread is the ratio of two groups' spreads from which the summary warns of it.
	unequalSpread = 1.25
	// effectRows bounds the table of the nodes that carry an effect.
	effectRows = 20
)

type testRow = entry[result.TraitTest]

// TestsUnder returns the tests of traits under a distance.
func (s *Study) TestsUnder(label string) (tests []*result.TraitTest) {
	for i := range s.Tests {
		// A shard's tests have neither a value nor a reason yet.
		if test := &s.Tests[i]; test.Label == label && (test.F.Defined() || test.Undefined != "") {
			tests = append(tests, test)
		}
	}
	return tests
}

// BeyondChance reports whether a test found an effect.
func BeyondChance(test *result.TraitTest) bool { return test.P <= Level }

func (s *Study) traitsSection(label string) []Section {
	tests := s.TestsUnder(label)
	if len(tests) == 0 {
		return nil
	}
	all := slices.Collect(entries(s.Tests, func(*result.TraitTest) int { return 1 }))
	section := Section{Key: TraitsSection, Title: "Do the versions' traits explain their differences?", Label: label}
	section.Tables = []Table{
		Tabulate(all, s.testFields()...).Titled("trait-tests", "Tests of traits",
			"The test is PERMANOVA of 2(1 − RV). R² is the part of the variation that the trait explains.").Briefly(12),
	}
	for _, test := range tests {
		section.Sentences = slices.Concat(section.Sentences, s.traitVerdict(test), loneGroups(test))
		if len(test.Groups) > 0 {
			groups := Tabulate(atMost(studyRows, entriesOf(test, len(test.Groups))), groupFields()...)
			section.Tables = append(section.Tables, groups.Titled("trait-groups", "The groups by "+test.By,
				"Groups that differ only in their spread can also give a small p."))
		}
		if BeyondChance(test) && len(test.Nodes) > 0 {
			nodes := Tabulate(atMost(effectRows, entriesOf(test, len(test.Nodes))), effectFields()...)
			section.Tables = append(section.Tables, nodes.Titled("trait-nodes",
				"The nodes that carry the effect of "+test.By, "The nodes are not tested one by one."))
		}
	}
	return []Section{section}
}

func (s *Study) traitVerdict(test *result.TraitTest) []string {
	if !test.F.Defined() {
		return []string{fmt.Sprintf("The trait “%s” was not tested: %s.", test.By, test.Undefined)}
	}
	trait := "“" + test.By + "”"
	switch groups := len(test.Groups); {
	case groups == 0:
		trait += ", taken as a quantity,"
	case groups > 2:
		trait += fmt.Sprintf(", with %d groups,", groups)
	}
	finding := fmt.Sprintf("The trait %s explains %s of the variation between the %s", trait,
		english.Percent(float64(test.RSquared)), english.Count(len(test.Networks), "version"))
	if len(test.Adjust) > 0 {
		finding += ", after allowing for " + listOf(test.Adjust, s.traitAsRead)
	}
	p := "p = " + Probability(test.P)
	if test.Within != "" {
		p += ", shuffling within each " + test.Within
	}
	switch {
	case !test.P.Defined():
		return []string{finding + ". It has no p, because permutations is 0."}
	case !BeyondChance(test):
		return []string{fmt.Sprintf("%s. Chance alone could give that much (%s).", finding, p)}
	}
	sentences := []string{fmt.Sprintf("%s. Chance is unlikely to explain this (%s).", finding, p)}
	if len(test.Nodes) > 0 {
		nodes := listOf(atMost(studyNames, test.Nodes), func(n result.NodeEffect) string {
			return withShare(n.Name, n.Share)
		})
		sentences = append(sentences, "The largest shares of this effect belong to "+nodes+".")
	}
	return append(sentences, spreadVerdict(test.Groups)...)
}

// traitAsRead shows a reader whether numbered sites were taken for a quantity, or ages for groups.
func (s *Study) traitAsRead(name string) string {
	if s.Versions == nil || s.Versions.Trait(name) == nil {
		return name
	}
	trait := s.Versions.Trait(name)
	if trait.Numbers != nil {
		return name + " (a quantity)"
	}
	return fmt.Sprintf("%s (%s)", name, english.Count(len(trait.Groups()), "group"))
}

// loneGroups names the groups of one version, which is what a typing mistake in the table of traits gives.
func loneGroups(test *result.TraitTest) []string {
	var names []string
	for _, group := range test.Groups {
		if group.Size == 1 {
			names = append(names, "“"+group.Name+"”")
		}
	}
	if names == nil {
		return nil
	}
	return []string{fmt.Sprintf("Check the table of traits for typing mistakes: no second version has %s.",
		english.Some(names, len(names), studyNames))}
}

func spreadVerdict(groups []result.Group) []string {
	groups = slices.DeleteFunc(slices.Clone(groups), func(g result.Group) bool { return !g.Spread.Defined() })
	if len(groups) < 2 {
		return nil
	}
	slices.SortStableFunc(groups, func(p, q result.Group) int { return cmp.Compare(p.Spread, q.Spread) })
	least, most := groups[0], groups[len(groups)-1]
	spreads := fmt.Sprintf("from %s for %s to %s for %s",
		Decimal(least.Spread), least.Name, Decimal(most.Spread), most.Name)
	if most.Spread > unequalSpread*least.Spread {
		return []string{"The groups also differ in their spread, " + spreads + ", and that alone can give a small p."}
	}
	return []string{"The spread within the groups is similar, " + spreads + "."}
}

// testKeys identify a test in Data.
func testKeys() []Field[testRow] {
	return []Field[testRow]{
		labelField(func(r testRow) string { return r.of.Label }),
		Words("", func(r testRow) string { return r.of.By }).As("by"),
		Words("", func(r testRow) string { return strings.Join(r.of.Adjust, "; ") }).As("adjust"),
		Words("", func(r testRow) string { return r.of.Within }).As("within"),
	}
}

// testName gives "group, given age, within family".
func testName(test *result.TraitTest) string {
	name := test.By
	if len(test.Adjust) > 0 {
		name += ", given " + english.List(test.Adjust)
	}
	if test.Within != "" {
		name += ", within " + test.Within
	}
	return name
}

func (s *Study) testFields() []Field[testRow] {
	return append(testKeys(),
		Words("trait", func(r testRow) string { return testName(r.of) }),
		Words("distance", func(r testRow) string { return s.DistanceTitle(r.of.Label) }),
		Counts("versions", func(r testRow) int { return len(r.of.Networks) }).As("networks").Optional(),
		Numbers("R²", Decimal, func(r testRow) result.Number { return r.of.RSquared }).As("r_squared").
			Explained("The part of the variation between the versions that the trait explains."),
		Numbers("F", Decimal, func(r testRow) result.Number { return r.of.F }).As("f").
			Explained("The trait's effect over what is left unexplained. Chance gives about 1."),
		Words("df", func(r testRow) string { return fmt.Sprintf("%d, %d", r.of.DF, r.of.ResidualDF) }).Optional().
			Explained("The degrees of freedom of F."),
		Counts("", func(r testRow) int { return r.of.DF }).As("df"),
		Counts("", func(r testRow) int { return r.of.ResidualDF }).As("residual_df"),
		Numbers("p", Probability, func(r testRow) result.Number { return r.of.P }).As("p").
			Explained("How often shuffling gives as high an F. It is not adjusted for the number of tests."),
		Counts("", func(r testRow) int { return r.of.Permutations }).As("permutations"),
		Words("", func(r testRow) string { return r.of.Undefined }).As("undefined"),
	)
}

func groupFields() []Field[testRow] {
	return append(testKeys(),
		Words("group", func(r testRow) string { return r.of.Groups[r.k].Name }).As("group"),
		Counts("versions", func(r testRow) int { return r.of.Groups[r.k].Size }).As("size"),
		Numbers("spread", Decimal, func(r testRow) result.Number { return r.of.Groups[r.k].Spread }).As("spread").
			Explained("The mean of 1 − RV over the pairs of versions in the group."),
	)
}

func effectFields() []Field[testRow] {
	return append(testKeys(),
		NodeNames("node", func(r testRow) string { return r.of.Nodes[r.k].Name }).As("node"),
		shareField("share of the effect", func(r testRow) float64 { return r.of.Nodes[r.k].Share }).As("share"),
		shareField("explained", func(r testRow) float64 { return r.of.Nodes[r.k].RSquared }).As("r_squared").
			Explained("The part of the node's own variation that the trait explains."),
	)
}

func (s *Study) traitsData() []Data {
	if len(s.Tests) == 0 {
		return nil
	}
	groups := entries(s.Tests, func(t *result.TraitTest) int { return len(t.Groups) })
	nodes := entries(s.Tests, func(t *result.TraitTest) int { return len(t.Nodes) })
	return []Data{
		Stream("tests", entries(s.Tests, func(*result.TraitTest) int { return 1 }), s.testFields()...),
		Stream("test_groups", groups, groupFields()...),
		Stream("test_nodes", nodes, effectFields()...),
	}
}
