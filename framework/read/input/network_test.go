package input

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/graph"
	"rvf/framework/read/match"
	"rvf/framework/sdk"
)

func (s source) must(t testing.TB) *Network {
	t.Helper()
	n, err := s.build(t)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func TestPrepare(t *testing.T) {
	const edges = "a>b 1; b>a 3; b>c 4; x>y 2"
	follows := sdk.Needs{Connected: true, Direction: true}
	for _, c := range []struct {
		source
		needs sdk.Needs
		want  string
	}{
		{source{edges: edges}, sdk.Needs{}, "[a b c x y] false [{1 0 2} {2 1 2} {4 3 1}] [0.2 0.4 0.2 0.1 0.1] []"},
		{source{edges: edges}, sdk.Needs{Connected: true},
			`2 components lie 2 nodes with 20% of the weight ("x" and "y"); set components: largest`},
		{source{edges: edges}, follows, "not strongly connected"},
		{source{edges: edges, components: "largest"}, sdk.Needs{},
			"[a b c] false [{1 0 2} {2 1 2}] [0.25 0.5 0.25] [x y]"},
		{source{edges: edges, components: "largest"}, follows, "[a b] true [{0 1 1} {1 0 3}] [0.5 0.5] [c x y]"},
		{source{edges: edges, components: "largest"}, sdk.Needs{Direction: true}, "[a b c] true"},
		{source{edges: "a>b 1; b>c 1", components: "largest"}, sdk.Needs{Direction: true}, "[a b c] true"},
		{source{edges: "a>b 1; b>c 1", components: "largest"}, follows, "directed: false"},
		{source{edges: "a b 1; x y 2", components: "largest"}, follows, "[x y] false"},
		{source{edges: "x y 1; a b 1", components: "largest"}, follows, "[a b] false"},
		{source{edges: "a b 1", nodes: "id,weight\na,1\nb,3\nc,9\n", components: "largest"}, follows,
			"[0.25 0.75] [c]"},
	} {
		p, err := c.must(t).Prepare(c.needs)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(p.Keys, p.Graph.Directed, p.Graph.Edges, p.Graph.Weights, p.LeftOut)
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s, %+v:\n got %s\nwant %s", c.edges, c.needs, got, c.want)
		}
	}
}

func TestSharedCastIsTheSameInEveryNetwork(t *testing.T) {
	// In the first, d is tied to the unshared x alone; in the second, c is tied to d alone.
	all := []*Network{source{edges: "a b 1; b c 1; d x 1"}.must(t), source{edges: "a b 1; b d 1; d c 1"}.must(t)}
	for i, err := range ShareCast(all, 0) {
		if n := all[i]; err != nil || !slices.Equal(n.Keys, []string{"a", "b"}) || n.Record.Nodes != 2 {
			t.Error(describe(n, err))
		}
	}
}

func TestPairs(t *testing.T) {
	numbered, book := source{edges: "0 1 1; 1 2 1"}, source{edges: "Jane-Eyre Rochester 5; Rochester Bertha 1"}
	if Comparable(numbered.must(t), numbered.must(t)) == nil {
		t.Error("row numbers are matched")
	}
	if vouched := (source{edges: numbered.edges, match: "exact"}).must(t); Comparable(vouched, vouched) != nil {
		t.Error("match: exact is refused")
	}
	court := func(hero, others string) source {
		return source{edges: strings.ReplaceAll("a b 9; b c 9; c d 9; d e 9; e f 9; @ a 6; @ b 3; @ c 1", "@",
			hero) + others}
	}
	for _, c := range []struct {
		a, b source
		want string
	}{
		{court("Eddard", ""), court("Ned", ""), `"Eddard" and "Ned"`},
		{court("Anakin", "; Padme Jar 30"), court("Luke", "; Leia Han 30"), ""},
		{book, source{edges: "JANE ROCHESTER 1"}, `"Jane-Eyre" and "JANE". They hold 42% and 50%`},
		{book, numbered, "row numbers"},
		{book, source{edges: "Adele Rochester 1"}, ""},
		{source{edges: "p123 p7 1; actor12 p7 1"}, source{edges: "p124 p7 1; actor13 p7 1"}, ""},
	} {
		notices := MatchNotices(c.a.must(t), c.b.must(t))
		if (len(notices) == 0) != (c.want == "") || !strings.Contains(fmt.Sprint(notices), c.want) {
			t.Errorf("%s against %s: %v", c.a.edges, c.b.edges, notices)
		}
	}
}

// TestAgainstDenseSumInAnyOrder adds random rows into a matrix, as the rules
// read, and then shuffles them.
func TestAgainstDenseSumInAnyOrder(t *testing.T) {
	const size = 7
	for seed := range uint64(200) {
		rng := rand.New(rand.NewPCG(seed, 0))
		var want [size][size]float64
		var rows []string
		s, arrows := source{loops: []string{"drop", "keep"}[seed%2]}, float64(seed%3)/2
		for range 60 {
			i, j, w, arrow := rng.IntN(size), rng.IntN(size), rng.ExpFloat64(), rng.Float64() < arrows
			rows = append(rows,
				fmt.Sprintf("%c%s%c %v", 'a'+i-32*rng.IntN(2), map[bool]string{true: ">", false: " "}[arrow], 'a'+j, w))
			if i != j || s.loops == "keep" {
				want[i][j] += w
			}
			if i != j && !arrow {
				want[j][i] += w
			}
		}
		s.edges = strings.Join(rows, ";")
		n := s.must(t)
		for i := range size {
			if got := n.Graph.Adjacency().RawRowView(i); !floats.EqualApprox(got, want[i][:], 1e-12) {
				t.Fatalf("seed %d, row %d: got %v, want %v", seed, i, got, want[i])
			}
		}
		rng.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
		s.edges = strings.Join(rows, ";")
		if again := s.must(t); !reflect.DeepEqual(n, again) {
			t.Fatalf("seed %d:\n%s\n%s", seed, describe(n, nil), describe(again, nil))
		}
	}
}

func FuzzTables(f *testing.F) {
	f.Add("id,name,weight\n0,Ada,1\n1,Bo,2.5\n2,Cy,0\nd,Di,1\n", "alias,name\nAda,Bo\nx,\n")
	f.Add("0;Ada\n1;Bo\n", ",a,b\n1,d,'=e\n")
	f.Fuzz(func(t *testing.T, nodes, aliases string) {
		n,
			err := source{edges: "0 1 1; 1 2 2; 2 d 3; D 0 1", nodes: nodes, local: aliases,
			cast: Cast{Exclude: []string{"Eve"}}}.build(t)
		if err != nil {
			if !strings.Contains(err.Error(), ".csv") {
				t.Errorf("no file is named: %v", err)
			}
			return
		}
		f := n.Graph.Weights
		distinct := len(slices.Compact(slices.Clone(n.Keys))) == len(f)
		if !distinct || !slices.IsSorted(n.Keys) || !(floats.Min(f) > 0 && math.Abs(floats.Sum(f)-1) < 1e-12) {
			t.Error(describe(n, nil))
		}
		MatchNotices(n, source{edges: "Ada-Lovelace Bob 1"}.must(t))
	})
}

// complete joins every pair of n nodes whose names start with letters drawn by the seed.
func complete(n int, seed uint64) *sdk.Network {
	rng, raw := rand.New(rand.NewPCG(seed, 0)), &sdk.Network{}
	weight := raw.Attribute("weight")
	for i := range n {
		name := make([]byte, 14)
		for k := range name {
			name[k] = "aeioubdfghklmnprst"[rng.IntN(18)]
		}
		name[6] = ' '
		for j := range raw.NodeBytes(name, i) {
			raw.Join(int32(i), j, i)
			raw.SetNumber(weight, float64(1+rng.IntN(9)))
		}
	}
	return raw
}

func ruled(b *testing.B, raw *sdk.Network) *Network {
	n, err := Build("", "", raw, Rules{})
	if err != nil {
		b.Fatal(err)
	}
	return n
}

func BenchmarkRulesOnAMillionEdges(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		b.StopTimer()
		raw := complete(1500, 1) // the rules use it up
		b.StartTimer()
		ruled(b, raw)
	}
}

func BenchmarkMatchNotices(b *testing.B) {
	x, y := ruled(b, complete(1000, 1)), ruled(b, complete(1000, 2))
	for b.Loop() {
		x.heavy, y.heavy = heavyNodes{}, heavyNodes{}
		MatchNotices(x, y)
	}
}

func TestNumberedFromZeroAndFromOne(t *testing.T) {
	zero, one := source{edges: "0 1 1; 1 2 2", match: "exact"}, source{edges: "1 2 1; 2 3 2", match: "exact"}
	if err := Comparable(one.must(t), zero.must(t)); !strings.Contains(fmt.Sprint(err), "number_from") {
		t.Errorf("got %v", err)
	}
	zero.options = sdk.Options{"number_from": 1.0}
	a, b := zero.must(t), one.must(t)
	if err := Comparable(a, b); err != nil || !reflect.DeepEqual(a.Graph, b.Graph) {
		t.Error(describe(a, err))
	}
}

func TestPartsSumToTheGraph(t *testing.T) {
	const size = 12
	for seed := range uint64(100) {
		rng, raw := rand.New(rand.NewPCG(seed, 0)), &sdk.Network{}
		for i := range 90 {
			if i%10 == 0 {
				raw.StartPart("empty")
				raw.StartPart("scene")
			}
			raw.AddEdge(fmt.Sprint("p", rng.IntN(size)), fmt.Sprint("p", rng.IntN(size)), i)
			raw.SetDirected(seed%2 == 0 && rng.IntN(2) == 0)
		}
		r := Rules{Cast: Cast{Exclude: []string{"p3"}, Top: 8}, Options: sdk.Options{"min_weight": 2.0}}
		r.Aliases = []*AliasTable{NewAliasTable("", []match.Alias{{Alias: "p1", Name: "p2"}}, true, r)}
		n, err := Build("", "", raw, r)
		if err != nil {
			t.Fatal(err)
		}
		sums := map[[2]int32]float64{}
		for _, part := range n.Parts {
			for _, e := range part.Edges {
				sums[[2]int32{e.From, e.To}] += e.Weight
			}
		}
		differs := func(e graph.Edge) bool { return sums[[2]int32{e.From, e.To}] != e.Weight }
		if n.Record.Parts != 18 || len(sums) != len(n.Graph.Edges) || slices.ContainsFunc(n.Graph.Edges, differs) {
			t.Fatalf("seed %d: %d parts sum to %v, not %v", seed, n.Record.Parts, sums, n.Graph.Edges)
		}
	}
}
