package layout

import (
	"container/heap"
	"math"
	"math/rand/v2"
	"slices"

	"rvf/framework/result"
)

type link struct {
	to     int32
	length float64
}

const longestLink = 5

func join(links [][]link, u, v int32, length float64) {
	links[u] = append(links[u], link{v, length})
	links[v] = append(links[v], link{u, length})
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
			length := math.Cbrt(math.Sqrt(strength[u]) * math.Sqrt(strength[v]) / (w / heaviest))
			join(links, u, v, min(longestLink, length))
		}
	}
	return links
}

// place is where a drawn node lies in an embedding.
type place struct {
	node        int32
	coordinates []float64
}

// tie links each node, unseen, to the two landmarks that are nearest in the embedding.
func tie(links [][]link, d *result.Drawing, guide *result.Embedding, random *rand.Rand) {
	drawn := make(map[string]int32, len(d.Nodes))
	for i, name := range d.Nodes {
		drawn[name] = int32(i)
	}
	var places []place
	for i, name := range guide.Nodes {
		if node, ok := drawn[name]; ok {
			places = append(places, place{node, guide.Coordinates[i]})
		}
	}
	var landmarks []place
	for _, i := range random.Perm(len(places))[:min(400, len(places)/8)] {
		landmarks = append(landmarks, places[i])
	}
	for _, p := range places {
		for _, near := range twoNearest(landmarks, p.coordinates) {
			if near.to >= 0 && near.to != p.node {
				join(links, p.node, near.to, longestLink)
			}
		}
	}
}

// twoNearest gives links of squared lengths, which lead to −1 where the landmarks are too few.
func twoNearest(landmarks []place, at []float64) [2]link {
	nearest := [2]link{{-1, math.Inf(1)}, {-1, math.Inf(1)}}
	for _, landmark := range landmarks {
		next := link{to: landmark.node}
		for axis, x := range landmark.coordinates {
			next.length += (x - at[axis]) * (x - at[axis])
		}
		if next.length < nearest[0].length {
			nearest = [2]link{next, nearest[0]}
		} else if next.length < nearest[1].length {
			nearest[1] = next
		}
	}
	return nearest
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
