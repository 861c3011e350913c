package reportcsv

import (
	"math"
	"strconv"
	"strings"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

func (t *tables) pair(c *result.Comparison) *tables { return t.text(c.A, c.B, c.Label) }

// declared writes the tables whose columns narrative declares.
func declared(t *tables, s *narrative.Study) {
	for _, data := range s.Data() {
		var header []string
		for _, column := range data.Columns {
			header = append(header, inert(column.Key))
		}
		t.start(data.Key, "", header...)
		for row := range data.Rows {
			for i := range row {
				if data.Columns[i].Numeric {
					t.number(row[i].Value)
				} else {
					t.text(row[i].Text)
				}
			}
			t.end()
		}
	}
}

func nodes(t *tables, s *narrative.Study) {
	t.start("nodes", `a b distance node present weight_a weight_b share fraction move
		overlay_x_a overlay_y_a overlay_x_b overlay_y_b left_out closer farther`)
	for _, c := range s.Detailed() {
		a, b := s.Embedding(c.A, c.Label), s.Embedding(c.B, c.Label)
		var placeA, placeB *result.Placement
		if overlay := c.Detail.Overlay; overlay != nil {
			placeA, placeB = &overlay.A, &overlay.B
		}
		for _, node := range c.Detail.Nodes {
			t.pair(c).text(node.Name, present(node)).float(weight(a, node.A), weight(b, node.B))
			t.float(node.Share, narrative.Part(c, node.Share)).number(node.Move)
			t.float(place(placeA, a, node.A)).float(place(placeB, b, node.B))
			leftOut := strconv.FormatBool(node.LeftOut)
			if s.Lacks("left_out") {
				leftOut = ""
			}
			t.text(leftOut, strings.Join(node.Closer, "; "), strings.Join(node.Farther, "; "))
			t.end()
		}
	}
}

// present says in which versions a node was compared.
func present(node result.NodeShare) string {
	switch {
	case node.A < 0:
		return "b"
	case node.B < 0:
		return "a"
	}
	return "both"
}

func weight(e *result.Embedding, node int) float64 {
	if node < 0 {
		return 0
	}
	return e.Weights[node]
}

// place returns where a node lies in the overlay, if it does.
func place(p *result.Placement, e *result.Embedding, node int) (x, y float64) {
	if p == nil || node < 0 {
		return math.NaN(), math.NaN()
	}
	return p.Place(e.Coordinates[node])
}

func nodePairs(t *tables, s *narrative.Study) {
	t.start("node_pairs", "a b distance first second share fraction kernel_a kernel_b")
	for _, c := range s.Detailed() {
		for _, p := range c.Detail.Pairs {
			t.pair(c).text(p.First, p.Second).float(p.Share, narrative.Part(c, p.Share), p.A, p.B).end()
		}
	}
}

func centroids(t *tables, s *narrative.Study) {
	t.start("centroids", "a b distance network axis coordinate")
	for _, c := range s.Detailed() {
		for side, centroid := range [2][]float64{c.Detail.CentroidA, c.Detail.CentroidB} {
			for axis, value := range centroid {
				t.pair(c).text([2]string{c.A, c.B}[side]).count(axis + 1).float(value).end()
			}
		}
	}
}

func draws(t *tables, s *narrative.Study) {
	t.start("permutations", "a b distance r_from r_to count")
	for _, c := range s.Detailed() {
		if h := c.Detail.Draws; h != nil {
			edge := func(i int) float64 { return h.Low + (h.High-h.Low)*float64(i)/float64(len(h.Counts)) }
			for i, count := range h.Counts {
				t.pair(c).float(edge(i), edge(i+1)).count(count).end()
			}
		}
	}
}
