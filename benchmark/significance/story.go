package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"rvf/framework/graph"
)

// How two versions of a story are related.
const (
	noCommunities     = "no communities"
	otherCommunities  = "other communities"
	sharedCommunities = "shared communities"
)

// How nodes are weighted.
const (
	byStrength = "strength"
	uniform    = "uniform"
	byMentions = "given, like prominence"
	byOther    = "given, unlike prominence"
)

const (
	keptShare   = 0.85 // of the cast, in each version
	encounters  = 25   // for each character, on average
	communities = 4
	attraction  = 4 // how much likelier an encounter is within a community
)

// story is what its versions have in common.
type story struct {
	setting
	fame, other []float64 // heavy-tailed, and independent
	community   []int
	random      *rand.Rand
}

func newStory(s setting, random *rand.Rand) *story {
	st := &story{setting: s, random: random}
	heavy := distuv.Pareto{Xm: 1, Alpha: 1.5, Src: random}
	for range s.cast {
		st.fame, st.other = append(st.fame, heavy.Rand()), append(st.other, heavy.Rand())
	}
	st.drawCommunities()
	return st
}

func (st *story) drawCommunities() {
	st.community = make([]int, st.cast)
	for i := 0; i < st.cast && st.relations != noCommunities; i++ {
		st.community[i] = st.random.IntN(communities)
	}
}

// version draws Poisson counts, and returns their largest component with its nodes' places in the cast.
func (st *story) version() (g *graph.Graph, ids []int32) {
	if st.relations == otherCommunities {
		st.drawCommunities()
	}
	g = &graph.Graph{}
	var kept []int
	for i := range st.cast {
		if g.Names = append(g.Names, strconv.Itoa(i)); st.random.Float64() < keptShare {
			kept = append(kept, i)
		}
	}
	var total float64
	for k, i := range kept {
		for _, j := range kept[:k] {
			rate := st.fame[i] * st.fame[j]
			if st.community[i] == st.community[j] {
				rate *= attraction
			}
			g.Edges, total = append(g.Edges, graph.Edge{From: int32(i), To: int32(j), Weight: rate}), total+rate
		}
	}
	for k, e := range g.Edges {
		g.Edges[k].Weight = distuv.Poisson{Lambda: e.Weight / total * encounters * float64(len(kept)) / 2, Src: st.random}.Rand()
	}
	g.Edges = graph.Merge(st.cast, g.Edges, false)

	labels, _ := g.Components(false)
	main, keep := labels[floats.MaxIdx(g.Strengths())], make([]bool, st.cast)
	for i, label := range labels {
		if keep[i] = label == main; keep[i] {
			ids = append(ids, int32(i))
		}
	}
	g = g.Induced(keep)
	g.Weights = st.weigh(g, ids)
	return g, ids
}

func (st *story) weigh(g *graph.Graph, ids []int32) []float64 {
	weights := slices.Repeat([]float64{1}, len(ids))
	if st.weights == byStrength {
		weights = g.Strengths()
	} else if given := map[string][]float64{byMentions: st.fame, byOther: st.other}[st.weights]; given != nil {
		for k, i := range ids {
			weights[k] = given[i] * math.Exp(0.3*st.random.NormFloat64())
		}
	}
	floats.Scale(1/floats.Sum(weights), weights)
	return weights
}
