package layout

import (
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

// shortestPaths visits the nodes breadth first, and again wherever it finds a shorter way.
// That is seldom, since every length lies between 1 and longestLink, and so it is quicker than keeping a heap.
func shortestPaths(links [][]link, source int32) []float64 {
	lengths, waiting := slices.Repeat([]float64{math.Inf(1)}, len(links)), make([]bool, len(links))
	lengths[source] = 0
	queue := append(make([]int32, 0, 2*len(links)), source)
	for next := 0; next < len(queue); next++ {
		node := queue[next]
		waiting[node] = false
		for _, l := range links[node] {
			length := lengths[node] + l.length
			if length >= lengths[l.to] {
				continue
			}
			lengths[l.to] = length
			if !waiting[l.to] {
				queue, waiting[l.to] = append(queue, l.to), true
			}
		}
	}
	return lengths
}
