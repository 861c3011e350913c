// Package layout decides where the nodes of a drawing and their labels go.
package layout

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"

	"rvf/framework/result"
)

const (
	// mostTerms bounds nodes × pivots. Up to its square root, every node is a pivot.
	mostTerms = 160_000
	sweeps    = 24
)

// Network places the nodes so that distances in the plane follow shortest
// paths, by stochastic descent of the stress, Σ (|p_i − p_j| − d_ij)² / d_ij².
// Points are complex numbers; a node with no drawn edge is NaN. The same
// drawing always gives the same layout. A guide, if given, makes up for the
// edges that a large network's drawing lacks.
func Network(d *result.Drawing, guide *result.Embedding) []complex128 {
	random := rand.New(rand.NewPCG(1, 2))
	links := linksOf(d)
	if guide != nil {
		tie(links, d, guide, random)
	}
	var linked []int32
	points := make([]complex128, len(d.Nodes))
	for i := range points {
		points[i] = cmplx.NaN()
		if len(links[i]) > 0 {
			linked = append(linked, int32(i))
			points[i] = complex(random.Float64(), random.Float64())
		}
	}
	if len(linked) == 0 {
		return points
	}
	terms, longest := stressTerms(links, linked, random)
	random.Shuffle(len(terms), func(i, j int) { terms[i], terms[j] = terms[j], terms[i] })
	for sweep := range sweeps {
		// The step falls from one that satisfies every term to one that nudges the shortest.
		step := longest * longest * math.Pow(0.05/(longest*longest), float64(sweep)/(sweeps-1))
		for _, t := range terms {
			gap := points[t.node] - points[t.pivot]
			now := math.Sqrt(real(gap)*real(gap)+imag(gap)*imag(gap)) + 1e-9
			move := gap * complex(min(1, step*t.weight)*(now-t.length)/now/2, 0)
			points[t.node] -= move
			if t.mutual {
				points[t.pivot] += move
			}
		}
	}
	if len(linked) > 50 {
		widenCore(points, linked)
	}
	return points
}

// widenCore magnifies the middle, where the hubs and so the labels crowd.
func widenCore(points []complex128, linked []int32) {
	var centre complex128
	for _, i := range linked {
		centre += points[i] / complex(float64(len(linked)), 0)
	}
	var spread float64
	for _, i := range linked {
		spread += cmplx.Abs(points[i]-centre) / float64(len(linked))
	}
	for _, i := range linked {
		r, angle := cmplx.Polar(points[i] - centre)
		points[i] = cmplx.Rect(math.Asinh(1.5*r/spread), angle)
	}
}

// term asks for a node to lie at a length from a pivot.
type term struct {
	node, pivot    int32
	length, weight float64
	mutual         bool
}

func stressTerms(links [][]link, linked []int32, random *rand.Rand) (terms []term, longest float64) {
	pivots := slices.Clone(linked)
	random.Shuffle(len(pivots), func(i, j int) { pivots[i], pivots[j] = pivots[j], pivots[i] })
	pivots = pivots[:min(len(pivots), max(20, mostTerms/len(pivots)))]
	everyPair := len(pivots) == len(linked)
	stands := float64(len(linked)) / float64(len(pivots)) // the number of nodes that a pivot stands for
	terms = make([]term, 0, len(pivots)*len(linked))
	total, finite := 0.0, 0
	for _, pivot := range pivots {
		lengths := shortestPaths(links, pivot)
		for _, node := range linked {
			if node == pivot || everyPair && node < pivot {
				continue
			}
			terms = append(terms, term{node, pivot, lengths[node], math.Sqrt(stands), everyPair})
			if !math.IsInf(lengths[node], 1) {
				longest, total, finite = max(longest, lengths[node]), total+lengths[node], finite+1
			}
		}
	}
	if !everyPair {
		for _, node := range linked {
			for _, l := range links[node] {
				terms = append(terms, term{node, l.to, l.length, 1, false})
			}
		}
	}
	apart := max(3, 1.4*total/float64(finite)) // islands lie near the edge of the mainland
	for i := range terms {
		t := &terms[i]
		if math.IsInf(t.length, 1) {
			t.length = apart
		}
		t.weight /= t.length * t.length
	}
	return terms, max(longest, apart)
}
