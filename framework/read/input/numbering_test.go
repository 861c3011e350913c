package input

import "testing"

func TestNumberingFromZeroAndFromOne(t *testing.T) {
	for _, c := range []struct {
		a, b    string
		refused bool
	}{
		{"0 1 1; 1 2 1", "1 2 1; 2 3 1", true},
		{"0 1 1; 1 2 1", "1 2 1; 3 4 1", true}, // node 3 of the first has no edge
		{"0 1 1; 1 2 1", "1 2 1", false},       // the second only lacks node 0
		{"0 1 1; 1 2 1", "1 2 1; 2 9 1", false},
	} {
		a, _ := source{edges: c.a, match: "exact"}.build(t)
		b, _ := source{edges: c.b, match: "exact"}.build(t)
		if err := Comparable(b, a); (err != nil) != c.refused {
			t.Errorf("%s beside %s: got %v", c.a, c.b, err)
		}
	}
}
