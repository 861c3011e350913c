package main

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat/distuv"

	"rvf/framework/compare"
	text "rvf/framework/read/story"
)

const (
	keptShare   = 0.85 // of the cast, in each version
	communities = 4
	attraction  = 4 // how much likelier an encounter is within a community
)

// plot is what one version of a story is drawn from.
type plot struct {
	// fame is heavy-tailed, and 0 for a character that the version cuts.
	fame      []float64
	community []int
}

func newPlot(cast int, random *rand.Rand) (p plot) {
	heavy := distuv.Pareto{Xm: 1, Alpha: 1.5, Src: random}
	for range cast {
		p.fame = append(p.fame, heavy.Rand())
		p.community = append(p.community, random.IntN(communities))
	}
	return p
}

// adapted cuts some characters, and moves this share of them to a random community.
func (p plot) adapted(moved float64, random *rand.Rand) plot {
	q := plot{slices.Clone(p.fame), slices.Clone(p.community)}
	for i := range q.fame {
		if random.Float64() > keptShare {
			q.fame[i] = 0
		}
		if random.Float64() < moved {
			q.community[i] = random.IntN(communities)
		}
	}
	return q
}

func character(i int) string { return fmt.Sprint("Person", i) }

// counts draws each tie on its own, from a Poisson distribution.
func (p plot) counts(random *rand.Rand) (n compare.Network) {
	const encounters = 25 // for each character, on average
	var total, cast float64
	for i, fame := range p.fame {
		if fame > 0 {
			cast++
		}
		for j, other := range p.fame[:i] {
			rate := fame * other
			if p.community[i] == p.community[j] {
				rate *= attraction
			}
			n.Edges = append(n.Edges, compare.Edge{From: character(i), To: character(j), Weight: rate})
			total += rate
		}
	}
	for k, e := range n.Edges {
		if e.Weight > 0 {
			n.Edges[k].Weight = distuv.Poisson{Lambda: e.Weight / total * encounters * cast / 2, Src: random}.Rand()
		}
	}
	return n
}

// scene is 2 to 6 characters, mostly of one community, together for a log-normal length.
type scene struct {
	cast   []int
	length int
}

func (p plot) scene(random *rand.Rand) (s scene) {
	home := random.IntN(communities)
	chances := slices.Clone(p.fame)
	available := 0
	for i := range chances {
		if p.community[i] == home {
			chances[i] *= attraction * attraction
		}
		if chances[i] > 0 {
			available++
		}
	}
	pick := distuv.NewCategorical(chances, random)
	for size := min(2+random.IntN(5), available-1); len(s.cast) < size; {
		i := int(pick.Rand())
		pick.Reweight(i, 0)
		s.cast = append(s.cast, i)
	}
	s.length = int(math.Ceil(distuv.LogNormal{Mu: 2, Sigma: 0.7, Src: random}.Rand()))
	return s
}

// play joins the characters of each scene by its length. Each scene is a part.
func (p plot) play(scenes int, random *rand.Rand) (n compare.Network) {
	for number := range scenes {
		s, part := p.scene(random), fmt.Sprint(number)
		for k, i := range s.cast {
			for _, j := range s.cast[:k] {
				edge := compare.Edge{From: character(i), To: character(j), Weight: float64(s.length), Part: part}
				n.Edges = append(n.Edges, edge)
			}
		}
	}
	return n
}

// novel writes each scene as paragraphs that name its characters now and then,
// and counts them in windows as the text reader does. Each chapter is a part.
func (p plot) novel(scenes, scenesInChapter int, random *rand.Rand) (n compare.Network, err error) {
	const window, mentioned = 5, 0.3
	var paragraphs []text.Paragraph
	for number := range scenes {
		s, first := p.scene(random), len(paragraphs)
		for range s.length {
			words := []string{"then"}
			for _, i := range s.cast {
				if random.Float64() < mentioned {
					words = append(words, character(i))
				}
			}
			paragraphs = append(paragraphs, text.Paragraph{Text: strings.Join(words, " and ")})
		}
		if number%scenesInChapter == 0 {
			paragraphs[first].Part = fmt.Sprint("Chapter ", number/scenesInChapter)
		}
	}
	names := make([]string, len(p.fame))
	for i := range names {
		names[i] = character(i)
	}
	cast, err := text.NewCast(names...)
	if err != nil {
		return n, err
	}
	counter, err := text.Count(context.Background(), cast, slices.Values(paragraphs), false, window)
	if err != nil {
		return n, err
	}
	raw, _ := counter.Network()
	for k, weight := range raw.Attributes[0].Values {
		edge := compare.Edge{From: raw.Nodes[raw.From[k]].ID, To: raw.Nodes[raw.To[k]].ID, Weight: weight}
		if raw.Parts != nil {
			edge.Part = raw.Parts[raw.Part[k]]
		}
		n.Edges = append(n.Edges, edge)
	}
	return n, nil
}

// withoutParts is the network as an edge list would give it.
func withoutParts(n compare.Network) compare.Network {
	for k := range n.Edges {
		n.Edges[k].Part = ""
	}
	return n
}
