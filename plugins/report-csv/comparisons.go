package reportcsv

import (
	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

func (t *tables) pair(c *result.Comparison) *tables { return t.text(c.A, c.B, c.Label) }

func comparisons(t *tables, s *narrative.Study) {
	t.start("comparisons", `a b distance shared only_a only_b rv rv_cast_only r p p_adjusted permutations dissimilarity
		adjusted weights dispersion_a dispersion_b centroid z rv_h gamma_a gamma_b epsilon delta_a delta_b undefined`)
	for i := range s.Comparisons {
		c := &s.Comparisons[i]
		terms := narrative.TermValues(c)
		t.pair(c).count(c.Shared, c.OnlyA, c.OnlyB).
			number(c.RV, c.RVCastOnly, c.Relational.R, c.Relational.P, c.Relational.PAdjusted).count(c.Relational.Permutations).
			number(c.Dissimilarity).number(terms[:]...).
			number(c.Z, c.RVH, c.GammaA, c.GammaB, c.Epsilon, c.DeltaA, c.DeltaB).text(c.Undefined).end()
	}
}

func nodes(t *tables, s *narrative.Study) {
	t.start("nodes", "a b distance node present weight_a weight_b share fraction move overlay_x_a overlay_y_a overlay_x_b overlay_y_b")
	for _, c := range s.Detailed() {
		sides := [2]*result.Embedding{s.Embedding(c.A, c.Label), s.Embedding(c.B, c.Label)}
		for _, node := range c.Detail.Nodes {
			none := float64(result.None())
			present, weights, places := "both", [2]float64{}, [4]float64{none, none, none, none}
			for side, i := range [2]int{node.A, node.B} {
				if i < 0 {
					present = [2]string{"b", "a"}[side]
					continue
				}
				weights[side] = sides[side].Weights[i]
				if overlay := c.Detail.Overlay; overlay != nil {
					places[2*side], places[2*side+1] = [2]result.Placement{overlay.A, overlay.B}[side].Place(sides[side].Coordinates[i])
				}
			}
			t.pair(c).text(node.Name, present).float(weights[:]...).float(node.Share, narrative.Part(c, node.Share)).number(node.Move).float(places[:]...).end()
		}
	}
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
