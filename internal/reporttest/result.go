// Package reporttest has made-up results and helpers for the tests of reports.
package reporttest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"rvf/framework/core/corpus"
	"rvf/framework/result"
)

// Awkward are names that mean something in HTML, a spreadsheet, LaTeX, a path or a terminal.
func Awkward() []string {
	return []string{"<b>", "=SUM(A1)", "50%_&", "李白", "</script><img src=x>", `../\input{x}`, "[é]#~^$\"", "\x1b[31m\u202eשלום😀"}
}

// Shape sizes a made-up result. Its distances are one sweep, over t.
type Shape struct{ Networks, Nodes, Distances, Details int }

func name(prefix string, i int) string {
	if awkward := Awkward(); i < len(awkward) {
		return awkward[i]
	}
	return fmt.Sprint(prefix, i)
}

// Result returns a well-formed result of random numbers, with Awkward names for
// its first networks and nodes. Each network has one node of its own, the last.
func Result(shape Shape) *result.Result {
	random := rand.New(rand.NewPCG(3, 4))
	r := &result.Result{Format: result.Format, Configuration: json.RawMessage(`{"compare":"all"}`)}
	for v := range shape.Networks {
		d := &result.Drawing{}
		for i := range shape.Nodes {
			d.Nodes, d.Strengths = append(d.Nodes, name("node ", i)), append(d.Strengths, 1/float64(i+1))
			if i > 0 {
				d.From, d.To, d.Weights = append(d.From, int32(random.IntN(i))), append(d.To, int32(i)), append(d.Weights, 1+random.Float64())
			}
		}
		d.Nodes[shape.Nodes-1] = fmt.Sprint("own ", v)
		r.Networks = append(r.Networks, result.Network{Name: name("version ", v), Nodes: shape.Nodes, Edges: len(d.From), Components: 1, Drawing: d})
	}
	for t := 1; t <= shape.Distances; t++ {
		measure := result.Measure{Plugin: "diffusive", Options: json.RawMessage(fmt.Sprintf(`{"t":%d}`, t)), Label: fmt.Sprint("diffusive t=", t)}
		r.Distances = append(r.Distances, result.Distance{Measure: measure, Sweep: 1, Swept: []string{"t"}})
		for _, n := range r.Networks {
			r.Embeddings = append(r.Embeddings, embedding(n, measure, random))
		}
		details := shape.Details
		for a, first := range r.Networks {
			for _, second := range r.Networks[a+1:] {
				c := comparison(first.Name, second.Name, measure, shape.Nodes, random)
				if details--; details >= 0 {
					c.Detail = detail(first.Drawing.Nodes, second.Drawing.Nodes, float64(1-c.RV), random)
				}
				r.Comparisons = append(r.Comparisons, c)
			}
		}
	}
	r.Warnings = []result.Notice{{Kind: "test", Message: "mind " + fmt.Sprint(Awkward())}}
	corpus.Complete(r)
	return r
}

func embedding(n result.Network, measure result.Measure, random *rand.Rand) result.Embedding {
	e := result.Embedding{Network: n.Name, Measure: measure, Inertia: 10, Eigenvalues: []float64{4, 1}, Nodes: n.Drawing.Nodes}
	for i := range e.Nodes {
		e.Weights = append(e.Weights, 2*float64(n.Nodes-i)/float64(n.Nodes*(n.Nodes+1)))
		e.Coordinates = append(e.Coordinates, []float64{2 * random.NormFloat64(), random.NormFloat64()})
	}
	return e
}

func comparison(a, b string, measure result.Measure, nodes int, random *rand.Rand) result.Comparison {
	rv := 0.1 + 0.8*random.Float64()
	d := result.Number(-math.Log(rv))
	return result.Comparison{A: a, B: b, Measure: measure, Shared: nodes - 1, OnlyA: 1, OnlyB: 1,
		RV: result.Number(rv), Dissimilarity: d, RVCastOnly: result.Number(random.Float64()),
		Terms:      result.Terms{Adjusted: d / 2, Weights: d / 4, DispersionA: d / 4, DispersionB: 0.125, Centroid: -0.125},
		Relational: result.Relational{R: result.Number(random.Float64() - 0.2), P: result.Number(1+random.IntN(100)) / 1000, Permutations: 999}}
}

func detail(a, b []string, difference float64, random *rand.Rand) *result.Detail {
	identity := result.Placement{Matrix: [2][2]float64{{1, 0}, {0, 1}}}
	last := len(a) - 1
	d := &result.Detail{Overlay: &result.Overlay{A: identity, B: identity}, CentroidA: []float64{0.1, 0}, CentroidB: []float64{0, 0.1},
		Draws: &result.Histogram{Low: -0.2, High: 0.2, Counts: []int{200, 599, 200}},
		Pairs: []result.PairShare{{First: a[0], Second: a[last], Share: difference / 10, A: 0.1}},
		Nodes: []result.NodeShare{{Name: a[last], A: last, B: -1, Move: result.None()}, {Name: b[last], A: -1, B: last, Move: result.None()}}}
	for i, node := range a[:last] {
		d.Nodes = append(d.Nodes, result.NodeShare{Name: node, A: i, B: i, Move: result.Number(random.Float64())})
	}
	n := len(d.Nodes)
	for i, rank := range random.Perm(n) {
		d.Nodes[i].Share = difference * 2 * float64(rank+1) / float64(n*(n+1))
	}
	slices.SortFunc(d.Nodes, func(x, y result.NodeShare) int { return cmp.Compare(y.Share, x.Share) })
	return d
}
