package names

import (
	"strings"
	"testing"
)

func TestFold(t *testing.T) {
	nodes := [][]string{
		{"Eddard-Stark", "EDDARD_STARK", " eddard  stark\t", "Eddard\u00a0Stark", "Eddard - Stark",
			"\u200bEd\u00addard\u2011Stark", "Ｅddard Stark"},
		{"EddardStark"},
		{"Zo\u00eb", "ZOE\u0308"},
		{"Zoe"},
		{"Voß", "VOSS"},
		{"Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"},
		{"7"}, {"007"}, {"-7"}, {"Na"}, {"Na-"},
		{"issue 1", "Issue-1"}, {"issue -1", "ISSUE_-1"},
	}
	seen := map[string]string{}
	for _, spellings := range nodes {
		key := Fold(spellings[0])
		if other, ok := seen[key]; ok {
			t.Errorf("%q and %q are taken as one", other, spellings[0])
		}
		seen[key] = spellings[0]
		for _, spelling := range spellings {
			if Fold(spelling) != key {
				t.Errorf("Fold(%q) = %q, want %q", spelling, Fold(spelling), key)
			}
		}
	}
}

func TestAreRowNumbers(t *testing.T) {
	for names, want := range map[string]bool{
		"0 1 2 3": true, "1 2 3 5": true, "n0 n1 n2": true, "0.0 1.0 2.0": true, "0 1 2 3 4 5 6 7 8 Luke": true,
		"101 205 307": false, "p1 p2 p3": false, "001 002 003": false, "1 2 Luke": false, "": false,
	} {
		if list := strings.Fields(names); AreRowNumbers(list, len(list)) != want {
			t.Errorf("%q: want %v", names, want)
		}
	}
}
