package narrative

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"rvf/framework/result"
)

// compared makes a comparison of versions written as "a-b", with 10 shared nodes.
func compared(label, pair string, rv result.Number) result.Comparison {
	c := result.Undefined[result.Comparison]()
	c.A, c.B, _ = strings.Cut(pair, "-")
	c.Plugin, _, _ = strings.Cut(label, " ")
	c.Label, c.RV, c.Shared = label, rv, 10
	return c
}

// resultOf makes a result of comparisons, with the distances that they imply.
func resultOf(comparisons ...result.Comparison) *result.Result {
	r := &result.Result{Comparisons: comparisons}
	for i, c := range comparisons {
		if i == 0 || c.Label != comparisons[i-1].Label {
			r.Distances = append(r.Distances, result.Distance{Measure: c.Measure})
		}
	}
	return r
}

func dominate(r *result.Result, network, label string) {
	r.Embeddings = append(r.Embeddings, result.Embedding{Network: network, Measure: result.Measure{Label: label},
		Dominance: &result.Dominance{
			Kind: result.Islands, Nodes: []string{"Y", "Z"}, Count: 2, Share: 0.9, Weight: 0.01,
		}})
}

func differ(label, closer, farther string, by, margin result.Number) result.Difference {
	d := result.Difference{Label: label, RV: by, Interval: result.Interval{by - margin, by + margin}}
	d.Closer.A, d.Closer.B, _ = strings.Cut(closer, "-")
	d.Farther.A, d.Farther.B, _ = strings.Cut(farther, "-")
	return d
}

// expect checks the words of the sections with a key. A wanted text that starts with "!" must be absent.
func expect(t *testing.T, r *result.Result, key string, wanted ...string) {
	t.Helper()
	var words []string
	for _, section := range where(New(r).Sections(), func(s Section) bool { return s.Key == key }) {
		words = slices.Concat(words, section.Sentences, section.Items)
	}
	text := strings.Join(words, " ")
	for _, want := range wanted {
		if phrase, absent := strings.CutPrefix(want, "!"); strings.Contains(text, phrase) == absent {
			t.Errorf("%s: want %q in\n%s", key, want, text)
		}
	}
}

func TestTheHeadlineIsTheFirstDistanceThatAFewNodesDoNotDecide(t *testing.T) {
	r := resultOf(compared("commute", "a-b", 0.05), compared("diffusive t=5", "a-b", 0.6))
	expect(t, r, "finding", "1 (identical)", "Under the commute time distance, a and b have an RV of 0.050.", "!†")

	dominate(r, "b", "commute")
	expect(t, r, "finding", "Under the diffusive distance (t = 5), a and b have an RV of 0.600.", "!with care",
		"† Under the commute time distance, 2 nodes cut off from the rest of b (Y and Z) have only 1.0% of the weight")
	if rows := New(r).Finding().Tables[0].Rows; rows[0][2].Text != "†0.050" || rows[1][2].Text != "0.600" {
		t.Errorf("the table is %v", rows)
	}

	dominate(r, "a", "diffusive t=5")
	expect(t, r, "finding", "no distance gives an answer free of")
}

func TestTheHeadlineHasAllThePairs(t *testing.T) {
	r := resultOf(compared("commute", "a-b", 0.5), compared("forest", "a-b", 0.5), compared("forest", "a-c", 0.4))
	if got := New(r).Headline().Label; got != "forest" {
		t.Errorf("the headline is under %s", got)
	}
}

func TestAnOrderIsClaimedOnlyBeyondNoise(t *testing.T) {
	r := resultOf(compared("x", "book-one", 0.8), compared("x", "book-two", 0.59))
	r.Settings.Against = "book"
	expect(t, r, "finding", "closest to book is one (RV 0.800), and the farthest is two", "Without intervals")

	r.Differences = []result.Difference{differ("x", "book-one", "book-two", 0.21, 0.12)}
	expect(t, r, "finding", "one is closer to book than two is, by 0.21 (95% interval 0.09 to 0.33)", "!undecided")

	r.Differences = []result.Difference{differ("x", "book-one", "book-two", 0.21, 0.212)}
	expect(t, r, "finding", "Whether one or two is closer to book is undecided", "−0.002 to 0.422", "!beyond noise")
}

func TestAnUndecidedLeadIsSetAgainstTheFirstPairThatItClears(t *testing.T) {
	r := resultOf(compared("x", "a-b", 0.8), compared("x", "a-c", 0.7), compared("x", "c-d", 0.6))
	r.Differences = []result.Difference{
		differ("x", "a-b", "a-c", 0.1, 0.15),
		differ("x", "a-b", "c-d", 0.2, 0.15),
		differ("x", "a-c", "c-d", 0.1, 0.15),
	}
	expect(t, r, "finding", "Whether b or c is closer to a is undecided",
		"a and b are more alike than c and d, by 0.20")

	r.Differences[1] = differ("x", "a-b", "c-d", 0.2, 0.3)
	expect(t, r, "finding", "Their order is undecided: even the largest difference, 0.20", "!Whether")
}

func TestADifferenceByRoundingIsNotBeyondNoise(t *testing.T) {
	r := resultOf(compared("x", "a-b", 0.5+1e-15), compared("x", "a-c", 0.5), compared("x", "a-d", 0.2))
	r.Differences = []result.Difference{
		differ("x", "a-b", "a-c", 1e-15, 0),
		differ("x", "a-b", "a-d", 0.3, 0),
		differ("x", "a-c", "a-d", 0.3, 0),
	}
	expect(t, r, "finding", "!b is closer to a than c is", "c is closer to a than d is")
}

func TestAPairWithoutIntervalsIsNotPassedOverInTheOrder(t *testing.T) {
	r := resultOf(compared("x", "a-b", 0.9), compared("x", "a-c", 0.5), compared("x", "a-d", 0.4),
		compared("x", "a-e", 0.3))
	r.Differences = []result.Difference{
		differ("x", "a-b", "a-c", 0.4, result.None()),
		differ("x", "a-c", "a-d", 0.1, 0.3),
		differ("x", "a-c", "a-e", 0.2, 0.3),
	}
	expect(t, r, "finding", "!the largest difference", "it is not known whether this order is beyond noise")
}

func TestTooFewShufflesAreNoEvidenceOfChance(t *testing.T) {
	r := resultOf(compared("x", "a-b", 0.9), compared("x", "a-c", 0.5))
	for i := range r.Comparisons {
		test := &r.Comparisons[i].Relational
		test.R, test.P, test.Permutations = 0.9, 0.1, 9
	}
	expect(t, r, "finding", "With 9 permutations the test of r cannot reach p ≤ 0.05", "!chance could explain")
}

func TestOfManyPairsTheOrderIsToldAtBothEnds(t *testing.T) {
	pairs := []string{"a-b", "a-c", "a-d", "a-e", "a-f"}
	var comparisons []result.Comparison
	var steps []result.Difference
	for i, pair := range pairs {
		comparisons = append(comparisons, compared("x", pair, 0.9-0.1*result.Number(i)))
		if i > 0 {
			steps = append(steps, differ("x", pairs[i-1], pair, 0.1, 0.05))
		}
	}
	r := resultOf(comparisons...)
	r.Differences = steps
	expect(t, r, "finding", "b is closer to a than c is", "!than d is", "!undecided")
	steps[3] = differ("x", "a-e", "a-f", 0.1, 0.2)
	expect(t, r, "finding", "The gap between the two least alike pairs could be noise.")
}

func TestEachLeadingNodeIsToldByWhatChanged(t *testing.T) {
	c := compared("x", "book-film", 0.5)
	c.OnlyA, c.OnlyB, c.LeftOutOfB = 3, 1, 2
	c.Detail = &result.Detail{Nodes: []result.NodeShare{
		{Name: "Ada", A: 0, B: -1, Share: 0.2, LeftOut: true},
		{Name: "Bo", A: -1, B: 0, Share: 0.1},
		{Name: "Cy", A: 1, B: 1, Share: 0.1, Closer: []string{"Di"}, Farther: []string{"Ed", "Flo", "Gus"}},
		{Name: "Di", A: 2, B: 2, Share: 0.05, Closer: []string{"Cy"}},
	}}
	r := resultOf(c)
	r.Embeddings = []result.Embedding{
		{Network: "book", Measure: c.Measure, Weights: []float64{0.2, 0.5, 0.3}},
		{Network: "film", Measure: c.Measure, Weights: []float64{0.5, 0.2, 0.3}},
	}
	expect(t, r, "finding", "another 1 is only in book, 1 is only in film and 2 were left out of film.")
	expect(t, r, "changes", "Ada (40%) is left out of film.", "Bo (20%) is only in film (50% of its weight).",
		"Cy (20%) is less prominent in film (20% of the weight, against 50%), "+
			"closer to Di, and farther from Ed and Flo.",
		"Di (10%) is closer to Cy in film.")

	r.Embeddings[0].Weights = slices.Repeat([]float64{0.25}, 4)
	r.Embeddings[1].Weights = slices.Repeat([]float64{0.1}, 10)
	expect(t, r, "changes", "!prominent")
}

func TestANegativeTermIsExplainedAsNegative(t *testing.T) {
	c := compared("x", "a-b", 0.5)
	c.Terms = result.Terms{DispersionA: 0.2, DispersionB: -0.1}
	terms := New(resultOf(c)).Terms(&c)
	for i, want := range map[int]string{0: "no difference", 2: "less spread out than a", 3: "more spread out than b"} {
		if !strings.Contains(terms[i].Gloss, want) {
			t.Errorf("%s: %q lacks %q", terms[i].Key, terms[i].Gloss, want)
		}
	}
}

func TestASweepSaysWhetherTheOrderDependsOnItsOption(t *testing.T) {
	r := resultOf(
		compared("x t=1", "a-b", 0.9), compared("x t=1", "a-c", 0.8), compared("x t=1", "b-c", 0.7),
		compared("x t=2", "a-b", 0.5), compared("x t=2", "a-c", 0.3), compared("x t=2", "b-c", 0.2))
	r.Sweeps = []result.Sweep{{Swept: []string{"t"}, Labels: []string{"x t=1", "x t=2"}}}
	expect(t, r, "sweep", "does not depend on t")

	r.Comparisons[5].RV = 0.4
	expect(t, r, "sweep", "depends on t.", "most alike are a and b at every setting", "least alike pair changes")
}

func TestSkippedDistancesAndAssumptionsAreToldOnce(t *testing.T) {
	r := resultOf(compared("x", "n0-n1", 0.5))
	for i := range 1000 {
		name := fmt.Sprint("n", i)
		r.Networks = append(r.Networks, result.Network{Name: name,
			Assumptions: []string{"rows count 1", fmt.Sprint(i, " pairs were summed")}})
		r.Skipped = append(r.Skipped, result.Notice{Network: name, Label: "y", Problem: "too large", Advice: "filter"})
	}
	expect(t, r, "distances", "The y distance was left out, because n0, n1, n2 and 997 others are too large; filter.")
	expect(t, r, "assumptions", "n0, n1, n2 and 997 others: rows count 1.",
		"n0: 0 pairs were summed. Likewise for n1, n2, n3 and 996 others.")
}

func TestWhatTheDefaultsLeftOutIsOffered(t *testing.T) {
	r := resultOf(compared("x", "a-b", 0.5))
	expect(t, r, "finding", "`--replicates 100`")
	r.Comparisons[0].Relational.R = 0.5
	expect(t, r, "finding", "`--replicates 100 --permutations 999`")
	r.Distances[0].Replicates = 100
	expect(t, r, "finding", "`--permutations 999`")
	r.Settings.Permutations = new(0)
	expect(t, r, "finding", "!asks for that")
}

func TestAUsersPluginIsNotDescribedAsTheBuiltInOneOfItsName(t *testing.T) {
	r := resultOf(compared("hellinger", "a-b", 0.5))
	expect(t, r, "distances", "rvf's own")
	r.Plugins = []result.Plugin{{Name: "hellinger"}}
	expect(t, r, "distances", "!rvf's own")
}

func TestDistanceTitles(t *testing.T) {
	for label, want := range map[string]string{
		"hellinger self=0.3":                  "Hellinger",
		"hellinger self=0.1":                  "Hellinger (self = 0.1)",
		"shortest-path (lingoes)":             "shortest-path (lingoes)",
		"shortest-path length=hops (lingoes)": "shortest-path (length = hops, lingoes)",
	} {
		if got := New(resultOf(compared(label, "a-b", 0.5))).DistanceTitle(label); got != want {
			t.Errorf("%s became %q, not %q", label, got, want)
		}
	}
}

func TestShortNames(t *testing.T) {
	for names, want := range map[string]string{
		"saga-book1-edges,saga-book2-edges": "book1,book2",
		"herm_chem_adj,male_chem_adj":       "herm,male",
		"got-s1-edges,got-s2-edges":         "got-s1,got-s2",
		"film-1995,film-2005":               "film-1995,film-2005",
		"King John,King Lear":               "King John,King Lear",
		"book,book-cut":                     "book,book-cut",
	} {
		got := slices.Sorted(maps.Values(shortNames(strings.Split(names, ","))))
		if strings.Join(got, ",") != want {
			t.Errorf("%s became %q, not %s", names, got, want)
		}
	}
}

func TestOtherDistancesSayWhetherTheyAgree(t *testing.T) {
	r := resultOf(
		compared("hellinger", "a-b", 0.8), compared("hellinger", "a-c", 0.3),
		compared("commute", "a-b", 0.6), compared("commute", "a-c", 0.5),
		compared("diffusive", "a-b", 0.1), compared("diffusive", "a-c", 0.2))
	want := []string{
		"Under Bavaud and Métrailler's commute time distance, the same pairs are most and least alike " +
			"(RV 0.600 and 0.500).",
		"Under Bavaud and Métrailler's diffusive distance, RV runs from 0.100 (a and b) to 0.200 (a and c).",
	}
	if gist := New(r).distances().Gist; !slices.Equal(gist, want) {
		t.Errorf("got %q", gist)
	}
	expect(t, r, "distances", "Hellinger (rvf's own)", want[0])
}

func TestUnmatchedNamesAreInTheFindingWhereTheyMayOverturnIt(t *testing.T) {
	r := resultOf(compared("hellinger", "a-b", 0.1))
	r.Comparisons[0].Z = 0.2
	expect(t, r, "finding", "!Check the names")
	r.Warnings = []result.Notice{{Kind: "unmatched_names", Network: "a", Other: "b"}}
	expect(t, r, "finding", "Check the names")
	r.Comparisons[0].Z = 0.95
	expect(t, r, "finding", "!Check the names")
}

func TestATestOfTraitsComesBeforeSinglePairs(t *testing.T) {
	var all []result.Comparison
	for i := range findingRows + 1 {
		all = append(all, compared("hellinger", fmt.Sprint("a-b", i), result.Number(i)/20))
	}
	r := resultOf(all...)
	expect(t, r, "finding", "the most alike")
	r.Tests = []result.TraitTest{{Measure: all[0].Measure, By: "group", F: 2}}
	expect(t, r, "finding", "the RVs of the 16 pairs run from 0.000 to 0.750", "!the most alike")
}
