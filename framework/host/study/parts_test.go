package study

import (
	"slices"
	"testing"

	"rvf/framework/graph"
	"rvf/framework/result"
)

// chain returns a part in which each of some nodes meets the next.
func chain(nodes ...int32) (part graph.Part) {
	for k := 1; k < len(nodes); k++ {
		part.Edges = append(part.Edges, graph.Edge{From: nodes[k], To: nodes[k-1], Weight: 1})
	}
	return part
}

func TestShortPartsAreGrouped(t *testing.T) {
	long, pair, empty := chain(0, 1, 2), chain(0, 1), chain()
	for label, c := range map[string]struct {
		parts []graph.Part
		want  []int
	}{
		"long parts stand alone": {[]graph.Part{long, empty, empty, long, pair, long}, []int{1, 2, 1, 1, 1}},
		"until they are long":    {[]graph.Part{pair, pair, chain(1, 2), chain(3, 4), empty}, []int{3, 2}},
		"too many":               {slices.Repeat([]graph.Part{long}, 250), append(slices.Repeat([]int{3}, 83), 1)},
	} {
		var got []int
		for _, run := range groupParts(c.parts) {
			got = append(got, len(run))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: runs of %v, want %v", label, got, c.want)
		}
	}
}

func TestBestMatches(t *testing.T) {
	a := &Divided{parts: []result.Part{{Nodes: 3}, {Nodes: 3}, {Nodes: 3}, {Nodes: 3}}}
	b := &Divided{parts: []result.Part{{Nodes: 3}, {Nodes: 2}, {Nodes: 3}}}
	c := matchParts(a, b, result.Measure{}, [][]float64{{1, 0, 1}, {0.3, 0.9, 0.1}, {0, 0, 0}, {1, 0, 1}})
	// The first and the last part tie, the second is most like a part of two nodes, and the third shares no node.
	want := []result.Part{
		{Best: 0, Matched: true}, {Best: 0}, {Best: -1}, {Best: 2, Matched: true},
		{Best: 0, Matched: true}, {Best: 1, Matched: true}, {Best: 3, Matched: true},
	}
	for k, part := range slices.Concat(c.PartsA, c.PartsB) {
		if part.Best != want[k].Best || part.Matched != want[k].Matched {
			t.Errorf("part %d: got %+v, want %+v", k, part, want[k])
		}
	}
	if c.RV[1][1] != 0.9 {
		t.Error("the table of RVs was changed")
	}
}
