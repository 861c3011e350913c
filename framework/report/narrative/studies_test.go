package narrative

import (
	"strings"
	"testing"

	"rvf/framework/result"
)

func TestTheNameOfARunOfParts(t *testing.T) {
	for want, ends := range map[string][2]string{
		"Chapter 1 to 12":                  {"Chapter 1", "Chapter 12"},
		"Act 1, Scene 2 to 3":              {"Act 1, Scene 2", "Act 1, Scene 3"},
		"Act 1, Scene 4 to Act 2, Scene 1": {"Act 1, Scene 4", "Act 2, Scene 1"},
		"INT. HALL to EXT. HALL":           {"INT. HALL", "EXT. HALL"},
	} {
		if got := PartName(result.Part{First: ends[0], Last: ends[1], Count: 2}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestANodeThatWasLeftOutDoesNotLeave(t *testing.T) {
	node := result.SeriesNode{Name: "Ada", Weights: []float64{0.5, 0, 0.5, 0}, Shares: []float64{0.1, 0.1, 0.1}}
	node.LeftOut = []int{1}
	series := &result.Series{Change: []float64{0.2, 0.2, 0.2}, Nodes: []result.SeriesNode{node}}
	for step, want := range []string{"Ada 50% (left out of one)", "Ada 50% (left out of one)", "Ada 50% (leaves)"} {
		if got := stepLeader(series, step, 0); got != want {
			t.Errorf("step %d: got %q, want %q", step, got, want)
		}
	}
}

func TestAnEffectBesideUnequalSpreadsIsQualified(t *testing.T) {
	for spread, want := range map[result.Number]string{0.11: "is similar", 0.2: "that alone can give a small p"} {
		test := &result.TraitTest{By: "group", F: 3, P: 0.01}
		test.Groups = []result.Group{{Name: "a", Spread: 0.1}, {Name: "b", Spread: spread}}
		if got := strings.Join(new(Study).traitVerdict(test), " "); !strings.Contains(got, want) {
			t.Errorf("a spread of %v gives %q", spread, got)
		}
	}
}
