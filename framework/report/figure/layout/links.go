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

// tie links each node, unseen, to the two landmarks that are nearest in the embedding.
func tie(links [][]link, d *result.Drawing, guide *result.Embedding, random *rand.Rand) {
	const length = 5 // that of the longest edges
	drawn := make(map[string]int32, len(d.Nodes))
	for i, name := range d.Nodes {
		drawn[name] = int32(i)
	}
	landmarks := random.Perm(len(guide.Nodes))[:min(400, len(guide.Nodes)/8)]
	for i, at := range guide.Coordinates {
		nearest := [2]link{{-1, math.Inf(1)}, {-1, math.Inf(1)}}
		for _, landmark := range landmarks {
			squared := 0.0
			for axis, x := range guide.Coordinates[landmark] {
				squared += (x - at[axis]) * (x - at[axis])
			}
			if next := (link{int32(landmark), squared}); squared < nearest[0].length {
				nearest = [2]link{next, nearest[0]}
			} else if squared < nearest[1].length {
				nearest[1] = next
			}
		}
		for _, l := range nearest {
			if l.to >= 0 && int(l.to) != i {
				u, v := drawn[guide.Nodes[i]], drawn[guide.Nodes[l.to]]
				links[u], links[v] = append(links[u], link{v, length}), append(links[v], link{u, length})
			}
		}
	}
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
