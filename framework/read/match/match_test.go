package match

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"rvf/framework/graph"
	"rvf/framework/read/table"
)

func likelyPairs(a, b []Node) map[string]string {
	found := map[string]string{}
	for _, p := range Rank(a, b) {
		if p.Likely {
			found[b[p.B].Name] = a[p.A].Name
		}
	}
	return found
}

func TestLikelyPairs(t *testing.T) {
	for _, c := range []struct{ names, name, want string }{
		{"Genoveva|Golo", "GENOVEFA", "Genoveva"},
		{"Elizabeth-Bennet|Jane-Bennet", "ELIZABETH", "Elizabeth-Bennet"},
		{"Bennet, Jane|Bennet, Mary", "Jane Bennet", "Bennet, Jane"},
		{"Éponine", "EPONINE", "Éponine"},
		{"Mr. O'Hara", "MR OHARA", "Mr. O'Hara"},
		{"Elizabeth Bennet|Jane Bennet", "Bennet", ""},
		{"Elizabeth Bennet", "Jane Bennet", ""},
		{"Henry IV", "Henry VI", ""},
		{"Guard 1", "Guard 2", ""},
		{"Stimme 1.12", "Stimme 11.2", ""},
		{"p123", "p124", ""},
		{"neuron1234", "neuron1235", ""},
		{"Jon", "Jan", ""},
	} {
		if got := likelyPairs(Unweighted(strings.Split(c.names, "|")),
			Unweighted([]string{c.name}))[c.name]; got != c.want {
			t.Errorf("%q among %q: got %q, want %q", c.name, c.names, got, c.want)
		}
	}
	book := []Node{NewNode("Mary Crawford", 0.2), NewNode("Mary Price", 0.002)}
	if got := likelyPairs(book, []Node{NewNode("MARY", 0.15)})["MARY"]; got != "Mary Crawford" {
		t.Errorf("a lead is matched with %q", got)
	}
}

// misspelt returns names made of common words, and each again with one slip.
func misspelt(n int) (a, b []Node) {
	rng := rand.New(rand.NewPCG(1, 2))
	words := make([]string, 400)
	for i := range words {
		for range 7 {
			words[i] += string(rune('a' + rng.IntN(26)))
		}
	}
	for _, k := range rng.Perm(200 * 200)[:n] {
		name := words[k/200] + " " + words[200+k%200]
		slip := []byte(name)
		slip[8*rng.IntN(2)+rng.IntN(7)] = 'y'
		a, b = append(a, NewNode(name, 1)), append(b, NewNode(string(slip), 1))
	}
	return a, b
}

func TestIndexFindsSlipsInCommonWords(t *testing.T) {
	a, b := misspelt(12_000)
	right := 0
	for _, p := range Rank(a, b) {
		if p.Likely && p.A != p.B {
			t.Fatalf("%s is matched with %s", b[p.B].Name, a[p.A].Name)
		} else if p.Likely {
			right++
		}
	}
	if right != len(a) {
		t.Errorf("found %d of %d", right, len(a))
	}
}

func BenchmarkRank20000(b *testing.B) {
	x, y := misspelt(20_000)
	for b.Loop() {
		Rank(x, y)
	}
}

func version(name string, ties map[string][]float64) Version {
	v := Version{Name: name, Graph: &graph.Graph{}, Keys: strings.Fields("a b c d e f")}
	for key := range ties {
		v.Keys = append(v.Keys, key)
	}
	slices.Sort(v.Keys)
	for i, key := range v.Keys {
		for j, w := range ties[key] {
			v.Graph.Edges = append(v.Graph.Edges, graph.Edge{From: int32(i), To: int32(j), Weight: w})
		}
	}
	v.Graph.Names, v.Graph.Weights = v.Keys, slices.Repeat([]float64{0.1}, len(v.Keys))
	return v
}

func TestDraft(t *testing.T) {
	entries, _ := Draft(t.Context(), []Version{
		version("book",
			map[string][]float64{"margarete": {9, 8, 0, 0, 0, 1}, "wagner": {0, 0, 7, 9, 1, 0}, "helena": nil,
				"marthe": nil}),
		version("play", map[string][]float64{"gretchen": {5, 5, 0, 0, 0, 0}, "helene": nil, "martha": nil}),
		version("film", map[string][]float64{"marthe": nil, "martha": nil}),
	})
	var got []string
	for _, e := range entries {
		for _, p := range e.Partners {
			got = append(got, fmt.Sprint(e.Name, " ", p.Name, " ", e.Likely))
		}
	}
	// The film shows martha and marthe to be two; ties alone make no likely pair.
	if want := []string{"helene helena true", "gretchen margarete false"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTableIsInertAndReadsBack(t *testing.T) {
	names := []string{"=SUM(A1)", "+1", "-x", "@y", "# z", "% w", "'=q", "'Arry", `a,"b";c`, "李白", "alias"}
	var entries []*Entry
	for _, name := range names {
		entries = append(entries,
			&Entry{Node: NewNode(name, 0.1), Network: name, Likely: true,
				Partners: []Partner{{Entry: &Entry{Node: NewNode(name+"2", 1)}}}})
	}
	var text bytes.Buffer
	path := filepath.Join(t.TempDir(), "names.csv")
	if err := WriteAliases(&text, nil, entries); err != nil || os.WriteFile(path, text.Bytes(), 0o600) != nil {
		t.Fatal(err)
	}
	cells, err := csv.NewReader(&text).ReadAll()
	if i := slices.IndexFunc(slices.Concat(cells...),
		func(cell string) bool { return strings.IndexAny(cell, "=+-@") == 0 }); err != nil || i >= 0 {
		t.Errorf("a formula in %q, %v", cells, err)
	}
	rows, err := ReadAliases(path, table.Options{})
	if err != nil || len(rows) != len(names) {
		t.Fatal(rows, err)
	}
	for i, row := range rows {
		if row.Alias != names[i] || row.Name != names[i]+"2" {
			t.Errorf("%q came back as %+v", names[i], row)
		}
	}
}

func TestAHeavyNameIsOfferedItsNearestSpelling(t *testing.T) {
	french := version("french", map[string][]float64{"jupiter": nil, "sosie": nil, "nuit": nil, "guard 1": nil})
	latin := version("latin", map[string][]float64{"iuppiter": nil, "sosias": nil, "bromia": nil, "guard 2": nil})
	entries, err := Draft(t.Context(), []Version{french, latin})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, e := range entries {
		for _, p := range e.Partners {
			got = append(got, fmt.Sprint(e.Name, "=", p.Name, " ", e.Likely))
		}
	}
	if want := []string{"iuppiter=jupiter false", "sosias=sosie false"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
