// Package reporttest has made-up results and helpers for the tests of reports.
package reporttest

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"rvf/framework/host/study"
	"rvf/framework/result"
)

// Awkward are names that mean something in HTML, a spreadsheet, LaTeX, a path or a terminal.
func Awkward() []string {
	return []string{
		"<b>", "=SUM(A1)", "50%_&", "李白", "</script><img src=x>",
		`../\input{x}`, "[é]#~^$\"", "\x1b[31m\u202eשלום😀",
	}
}

// Shape sizes a made-up result. Its distances are one sweep, over t.
type Shape struct {
	Networks, Nodes, Distances, Details int
	// Troubled adds a skipped distance, an assumption, a node that was left out,
	// and a few nodes that dominate the last network under the last distance.
	Troubled bool
}

// mostDifferences is the most pairs of which every two are compared.
const mostDifferences = 28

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
		r.Networks = append(r.Networks, network(v, shape.Nodes, random))
	}
	sweep := result.Sweep{Swept: []string{"t"}}
	for t := 1; t <= shape.Distances; t++ {
		options := json.RawMessage(fmt.Sprintf(`{"t":%d}`, t))
		measure := result.Measure{Plugin: "diffusive", Options: options, Label: fmt.Sprint("diffusive t=", t)}
		r.Distances = append(r.Distances, result.Distance{Measure: measure, Sweep: 1, Swept: sweep.Swept})
		sweep.Labels = append(sweep.Labels, measure.Label)
		compareAll(r, measure, shape, random)
	}
	r.Sweeps = []result.Sweep{sweep}
	r.Warnings = []result.Notice{{Kind: "test", Message: "mind " + fmt.Sprint(Awkward())}}
	study.Complete(r)
	r.Differences = differences(r.Comparisons, shape.Distances)
	if shape.Troubled {
		trouble(r)
	}
	return r
}

func network(version, nodes int, random *rand.Rand) result.Network {
	d := &result.Drawing{}
	for i := range nodes {
		d.Nodes, d.Strengths = append(d.Nodes, name("node ", i)), append(d.Strengths, 1/float64(i+1))
		if i > 0 {
			d.From, d.To = append(d.From, int32(random.IntN(i))), append(d.To, int32(i))
			d.Weights = append(d.Weights, 1+random.Float64())
		}
	}
	d.Nodes[nodes-1] = fmt.Sprint("own ", version)
	return result.Network{Name: name("version ", version), Nodes: nodes, Edges: len(d.From), Components: 1, Drawing: d}
}

func compareAll(r *result.Result, measure result.Measure, shape Shape, random *rand.Rand) {
	for _, n := range r.Networks {
		r.Embeddings = append(r.Embeddings, embedding(n, measure, random))
	}
	details := 0
	for a, first := range r.Networks {
		for _, second := range r.Networks[a+1:] {
			c := comparison(first.Name, second.Name, measure, shape.Nodes, random)
			if details < shape.Details {
				c.Detail = detail(first.Drawing.Nodes, second.Drawing.Nodes, float64(1-c.RV), random)
				details++
			}
			r.Comparisons = append(r.Comparisons, c)
		}
	}
}

// standardError is that of every value.
const standardError = 0.025

func interval(value result.Number) result.Interval {
	return result.Interval{value - 2*standardError, value + 2*standardError}
}

func differences(all []result.Comparison, distances int) (list []result.Difference) {
	if len(all) == 0 || len(all) > distances*mostDifferences {
		return nil
	}
	for ranked := range slices.Chunk(slices.Clone(all), len(all)/distances) {
		slices.SortFunc(ranked, func(a, b result.Comparison) int { return cmp.Compare(b.RV, a.RV) })
		for i, closer := range ranked {
			for _, farther := range ranked[i+1:] {
				list = append(list, result.Difference{
					Label:  closer.Label,
					Closer: result.Pair{A: closer.A, B: closer.B}, Farther: result.Pair{A: farther.A, B: farther.B},
					RV: closer.RV - farther.RV, SE: standardError, Interval: interval(closer.RV - farther.RV),
				})
			}
		}
	}
	return list
}

func trouble(r *result.Result) {
	first, last := &r.Networks[0], &r.Embeddings[len(r.Embeddings)-1]
	first.Assumptions = []string{"its edges were read as undirected; set directed: true if they are not"}
	r.Distances = append(r.Distances, result.Distance{Measure: result.Measure{Plugin: "commute", Label: "commute"}})
	for _, n := range r.Networks {
		r.Skipped = append(r.Skipped, result.Notice{Kind: "skipped", Network: n.Name, Label: "commute",
			Message: n.Name + " is not connected", Problem: "not connected", Advice: "use components: largest"})
	}
	last.Dominance = &result.Dominance{Kind: result.Islands, Nodes: last.Nodes[:2], Count: 2, Share: 0.9, Weight: 0.01}
	c := &r.Comparisons[0]
	c.LeftOutOfB = 1
	for i := 0; c.Detail != nil && i < len(c.Detail.Nodes); i++ {
		c.Detail.Nodes[i].LeftOut = c.Detail.Nodes[i].B < 0
	}
}

func embedding(n result.Network, measure result.Measure, random *rand.Rand) result.Embedding {
	e := result.Embedding{Network: n.Name, Measure: measure, Nodes: n.Drawing.Nodes}
	e.Inertia, e.Eigenvalues = 10, []float64{4, 1}
	for i := range e.Nodes {
		e.Weights = append(e.Weights, 2*float64(n.Nodes-i)/float64(n.Nodes*(n.Nodes+1)))
		e.Coordinates = append(e.Coordinates, []float64{2 * random.NormFloat64(), random.NormFloat64()})
	}
	return e
}

func comparison(a, b string, measure result.Measure, nodes int, random *rand.Rand) result.Comparison {
	c := result.Undefined[result.Comparison]()
	c.A, c.B, c.Measure = a, b, measure
	c.Shared, c.OnlyA, c.OnlyB = nodes-1, 1, 1
	c.RV = result.Number(0.1 + 0.8*random.Float64())
	c.RVSE, c.RVInterval = standardError, interval(c.RV)
	c.RVCastOnly = result.Number(random.Float64())
	d := result.Number(-math.Log(float64(c.RV)))
	c.Dissimilarity = d
	c.Terms = result.Terms{Adjusted: d / 2, Weights: d / 4, DispersionA: d / 4, DispersionB: 0.125, Centroid: -0.125}
	r := &c.Relational
	r.R = result.Number(random.Float64() - 0.2)
	r.SE, r.Interval = standardError, interval(r.R)
	r.P, r.Permutations = result.Number(1+random.IntN(100))/1000, 999
	return c
}

func detail(a, b []string, difference float64, random *rand.Rand) *result.Detail {
	identity := result.Placement{Matrix: [2][2]float64{{1, 0}, {0, 1}}}
	last := len(a) - 1
	d := &result.Detail{
		Overlay:   &result.Overlay{A: identity, B: identity},
		CentroidA: []float64{0.1, 0},
		CentroidB: []float64{0, 0.1},
		Draws:     &result.Histogram{Low: -0.2, High: 0.2, Counts: []int{200, 599, 200}},
		Pairs:     []result.PairShare{{First: a[0], Second: a[last], Share: difference / 10, A: 0.1}},
		Nodes: []result.NodeShare{
			{Name: a[last], A: last, B: -1, Move: result.None()},
			{Name: b[last], A: -1, B: last, Move: result.None()},
		},
	}
	for i, node := range a[:last] {
		d.Nodes = append(d.Nodes, result.NodeShare{Name: node, A: i, B: i, Move: result.Number(random.Float64()),
			Closer: []string{a[(i+1)%last]}, Farther: []string{a[(i+2)%last]}})
	}
	n := len(d.Nodes)
	for i, rank := range random.Perm(n) {
		d.Nodes[i].Share = difference * 2 * float64(rank+1) / float64(n*(n+1))
	}
	slices.SortFunc(d.Nodes, func(x, y result.NodeShare) int { return cmp.Compare(y.Share, x.Share) })
	return d
}
