package compare

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"rvf/framework/graph"
	"rvf/framework/sdk"
	"rvf/internal/oracle"
	"rvf/plugins/commute"
	"rvf/plugins/diffusive"
	"rvf/plugins/hellinger"
)

// named lists a graph's edges in a random order, under names that sort unlike its nodes.
func named(g *graph.Graph, random *rand.Rand) (n Network) {
	name := func(i int32) string { return fmt.Sprint("node ", i*7919%1000) }
	for _, k := range random.Perm(len(g.Edges)) {
		e := g.Edges[k]
		n.Edges = append(n.Edges, Edge{From: name(e.From), To: name(e.To), Weight: e.Weight})
	}
	n.Directed = g.Directed
	return n
}

// literalRV is for graphs whose first nodes are the shared ones.
func literalRV(a, b *mat.Dense) float64 {
	rowsA, _ := a.Dims()
	rowsB, _ := b.Dims()
	m := min(rowsA, rowsB)
	return oracle.Inner(a.Slice(0, m, 0, m), b.Slice(0, m, 0, m)) / math.Sqrt(oracle.Inner(a, a)*oracle.Inner(b, b))
}

func hellingerKernel(g *graph.Graph) *mat.Dense {
	return oracle.Kernel(g.Weights, oracle.Hellinger(g, 0.3))
}

func TestDefaultsAndAnyOrderGiveTheLiteralRV(t *testing.T) {
	kernels := map[sdk.Distance]func(*graph.Graph) *mat.Dense{
		hellinger.Plugin{}: hellingerKernel,
		commute.Plugin{}:   func(g *graph.Graph) *mat.Dense { return oracle.Kernel(g.Weights, oracle.Commute(g)) },
		diffusive.Plugin{}: func(g *graph.Graph) *mat.Dense {
			k, _ := oracle.Diffusive(g.Undirected(), 5)
			return k
		},
	}
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		a, b := oracle.Random(25, 40, seed%2 == 1, random), oracle.Random(18, 30, seed%2 == 1, random)
		for distance, kernel := range kernels {
			c, err := Two(t.Context(), named(a, random), named(b, random), distance, Options{KeepLoops: true})
			want := literalRV(kernel(a), kernel(b))
			if err != nil || c.Shared != 18 || c.OnlyA != 7 || math.Abs(float64(c.RV)-want) > 1e-9 {
				t.Fatalf("seed %d, %s: RV %v of %d shared nodes, %v; want %v", seed, c.Label, c.RV, c.Shared, err, want)
			}
			if c.RVSE.Defined() || c.RVInterval.Defined() || c.Relational.P.Defined() {
				t.Fatalf("what was not computed has a value: %+v", c)
			}
		}
	}
}

func TestNodeWeightsAreUsed(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	a, b := oracle.Skew(oracle.Random(12, 20, false, random), 2, random), oracle.Random(12, 20, false, random)
	weighed := named(a, random)
	weighed.NodeWeights = map[string]float64{}
	for i, weight := range a.Weights {
		weighed.NodeWeights[fmt.Sprint("node ", i*7919%1000)] = 50 * weight
	}
	c, err := Two(t.Context(), weighed, named(b, random), hellinger.Plugin{}, Options{KeepLoops: true})
	if want := literalRV(hellingerKernel(a), hellingerKernel(b)); err != nil || math.Abs(float64(c.RV)-want) > 1e-9 {
		t.Errorf("got %v, %v; want %v", c.RV, err, want)
	}
}

func TestStandardErrorsAreThoseOfLiteralReplicates(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 0))
	graphs := []*graph.Graph{oracle.Random(14, 25, true, random), oracle.Random(12, 25, true, random)}
	var literal []float64
	for range 1500 {
		var kernels []*mat.Dense
		for _, g := range graphs {
			edges := slices.Clone(g.Edges)
			for i := range edges {
				edges[i].Weight *= 0.5 + float64(random.IntN(2))
			}
			kernels = append(kernels, hellingerKernel(oracle.Build(g.Len(), true, edges)))
		}
		literal = append(literal, literalRV(kernels[0], kernels[1]))
	}
	a, b := named(graphs[0], random), named(graphs[1], random)
	c, err := Two(t.Context(), a, b, hellinger.Plugin{}, Options{KeepLoops: true, Replicates: 1500})
	// Each estimate is good to about 2%.
	if want := 2 * stat.StdDev(literal, nil); err != nil || math.Abs(float64(c.RVSE)/want-1) > 0.1 {
		t.Errorf("got %v, %v; want about %v", c.RVSE, err, want)
	}
	if width := c.RVInterval[1] - c.RVInterval[0]; math.Abs(float64(width-2*1.96*c.RVSE)) > 1e-12 {
		t.Errorf("the interval %v does not fit the standard error %v", c.RVInterval, c.RVSE)
	}
}

// Where every part is a copy of the whole, resampling parts only rescales the network.
func TestPartsAreResampledWhole(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 0))
	inParts := func(count int) (n Network) {
		whole := named(oracle.Random(10, 15, false, random), random)
		for part := range count {
			for _, e := range whole.Edges {
				e.Part = fmt.Sprint("scene ", part)
				n.Edges = append(n.Edges, e)
			}
		}
		return n
	}
	for count, unit := range map[int]string{3: "ties", 40: "parts"} {
		r, err := All(t.Context(), []Network{inParts(count), inParts(count)}, commute.Plugin{}, Options{Replicates: 20})
		if err != nil {
			t.Fatal(err)
		}
		se := r.Comparisons[0].RVSE
		if r.Networks[0].Resampled != unit || (se < 1e-12) != (unit == "parts") {
			t.Errorf("%d parts: %s were resampled, with the standard error %v", count, r.Networks[0].Resampled, se)
		}
	}
}

func TestResultsDoNotDependOnTheCores(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 0))
	var networks []Network
	for range 3 {
		networks = append(networks, named(oracle.Random(20, 40, false, random), random))
	}
	var texts []string
	for _, cores := range []int{1, 5} {
		previous := runtime.GOMAXPROCS(cores)
		r, err := All(t.Context(), networks, hellinger.Plugin{}, Options{Replicates: 30, Permutations: 99})
		runtime.GOMAXPROCS(previous)
		var text strings.Builder
		if err != nil || r.Write(&text) != nil || len(r.Differences) != 3 {
			t.Fatal(r, err)
		}
		texts = append(texts, text.String())
	}
	if texts[0] != texts[1] {
		t.Error("the results differ")
	}
}

func TestLeftOutNodesAreToldFromAbsentOnes(t *testing.T) {
	a := Network{Edges: []Edge{{"a", "b", 1, ""}, {"b", "c", 1, ""}, {"c", "x", 1, ""}, {"c", "new", 1, ""}}}
	b := Network{Edges: []Edge{{"a", "b", 1, ""}, {"b", "c", 2, ""}, {"x", "y", 1, ""}}}
	c, err := Two(t.Context(), a, b, commute.Plugin{}, Options{LargestComponent: true})
	if err != nil {
		t.Fatal(err)
	}
	leftOut := map[string]bool{}
	for _, node := range c.Detail.Nodes {
		leftOut[node.Name] = node.LeftOut
	}
	want := map[string]bool{"a": false, "b": false, "c": false, "new": false, "x": true}
	if c.OnlyA != 2 || c.LeftOutOfB != 1 || c.LeftOutOfA != 0 || !reflect.DeepEqual(leftOut, want) {
		t.Errorf("only in A %d, left out of B %d and of A %d: %v", c.OnlyA, c.LeftOutOfB, c.LeftOutOfA, leftOut)
	}
}

func TestMistakesAreErrors(t *testing.T) {
	good := Network{Edges: []Edge{{"a", "b", 1, ""}, {"b", "c", 2, ""}}}
	with := func(e Edge) Network { return Network{Edges: append([]Edge{e}, good.Edges...)} }
	for words, c := range map[string]struct {
		network Network
		options Options
	}{
		"weight -1":       {network: with(Edge{From: "a", To: "c", Weight: -1})},
		"weight NaN":      {network: with(Edge{From: "a", To: "c", Weight: math.NaN()})},
		"needs a name":    {network: with(Edge{From: "a", Weight: 1})},
		"not connected":   {network: with(Edge{From: "x", To: "y", Weight: 1})},
		"no edge":         {},
		"no weight for":   {network: Network{Edges: good.Edges, NodeWeights: map[string]float64{"a": 1}}},
		"are named":       {network: Network{Name: "1", Edges: good.Edges}},
		"unknown option":  {good, Options{Distance: map[string]any{"t": 1}}},
		"one replicate":   {good, Options{Replicates: 1}},
		"be negative":     {good, Options{Permutations: -1}},
		"neither lingoes": {good, Options{Correction: "bend"}},
	} {
		_, err := Two(t.Context(), good, c.network, commute.Plugin{}, c.options)
		if !strings.Contains(fmt.Sprint(err), words) {
			t.Errorf("got %v; want %q", err, words)
		}
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Two(cancelled, good, good, commute.Plugin{}, Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled comparison gave %v", err)
	}
}
