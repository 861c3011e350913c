package suggest

import "testing"

func TestHint(t *testing.T) {
	keys := []string{"networks", "node_weights", "distances", "dimensions", "t", "csv", "seed"}
	for word, want := range map[string]string{
		"netwroks": "networks", "Node-Weights": "node_weights", "weights": "node_weights", "distance": "distances",
		"dim": "dimensions", "time": "t", "T": "t", "cvs": "csv", "colour": "", "": "", "x": "",
	} {
		if got := Nearest(word, keys); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
	for _, c := range [][2]string{
		{Hint("sed", keys), `did you mean "seed"?`},
		{Hint("x", keys[4:]), `the choices are "t", "csv" and "seed"`},
		{List([]string{"a\x1b", "b", "c"}, 1), `"a\x1b" and 2 more`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %s, want %s", c[0], c[1])
		}
	}
}
