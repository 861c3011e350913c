// Package layout decides where the nodes of a drawing and their labels go.
package layout

import (
	"container/heap"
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
// paths, by stochastic descent of the stress (Zheng, Pawar and Goodman, 2019).
// Points are complex numbers; a node with no drawn edge is NaN. The same
// drawing always gives the same layout.
func Network(d *result.Drawing) []complex128 {
	random := rand.New(rand.NewPCG(1, 2))
	links := linksOf(d)
	var linked []int32
	points := make([]complex128, len(d.Nodes))
	for i := range points {
		if points[i] = cmplx.NaN(); len(links[i]) > 0 {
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
	return points
}

type link struct {
	to     int32
	length float64
}

// linksOf makes an edge the shorter, the more of its ends' strength it carries:
// hubs then move apart, and tight groups together.
func linksOf(d *result.Drawing) [][]link {
	strength := make([]float64, len(d.Nodes))
	heaviest := slices.Max(append([]float64{0}, d.Weights...))
	for e, w := range d.Weights {
		strength[d.From[e]] += w / heaviest
		strength[d.To[e]] += w / heaviest
	}
	links := make([][]link, len(d.Nodes))
	for e, w := range d.Weights {
		if u, v := d.From[e], d.To[e]; u != v && w/heaviest > 0 {
			length := min(5, math.Cbrt(math.Sqrt(strength[u])*math.Sqrt(strength[v])/(w/heaviest)))
			links[u], links[v] = append(links[u], link{v, length}), append(links[v], link{u, length})
		}
	}
	return links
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
	stands := float64(len(linked)) / float64(len(pivots)) // for so many nodes, each pivot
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

// shortestPaths is Dijkstra's algorithm.
func shortestPaths(links [][]link, source int32) []float64 {
	lengths := slices.Repeat([]float64{math.Inf(1)}, len(links))
	lengths[source] = 0
	for queue := (&frontier{{source, 0}}); queue.Len() > 0; {
		nearest := heap.Pop(queue).(link)
		if nearest.length > lengths[nearest.to] {
			continue
		}
		for _, l := range links[nearest.to] {
			if length := nearest.length + l.length; length < lengths[l.to] {
				lengths[l.to] = length
				heap.Push(queue, link{l.to, length})
			}
		}
	}
	return lengths
}

type frontier []link

func (f frontier) Len() int           { return len(f) }
func (f frontier) Less(i, j int) bool { return f[i].length < f[j].length }
func (f frontier) Swap(i, j int)      { f[i], f[j] = f[j], f[i] }
func (f *frontier) Push(l any)        { *f = append(*f, l.(link)) }

func (f *frontier) Pop() any {
	last := (*f)[len(*f)-1]
	*f = (*f)[:len(*f)-1]
	return last
}
