package reportcsv

import (
	"fmt"
	"strconv"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

func networks(t *tables, s *narrative.Study) {
	t.start("networks", "network reader directed nodes edges components path sha256")
	for _, n := range s.Networks {
		t.text(n.Name, n.Reader, strconv.FormatBool(n.Directed)).count(n.Nodes, n.Edges, n.Components)
		if len(n.Inputs) > 0 {
			t.text(n.Inputs[0].Path, n.Inputs[0].SHA256)
		}
		t.end()
	}
}

func notices(t *tables, s *narrative.Study) {
	t.start("notices", "level kind network other distance message")
	write := func(level string, list []result.Notice) {
		for _, n := range list {
			t.text(level, n.Kind, n.Network, n.Other, n.Label, n.Message).end()
		}
	}
	write("failure", s.Failures)
	write("warning", s.Warnings)
	write("skipped", s.Skipped)
	for _, n := range s.Networks {
		for _, assumption := range n.Assumptions {
			t.text("assumption", "input", n.Name, "", "", assumption).end()
		}
	}
}

func coordinates(t *tables, s *narrative.Study) {
	var axes []string
	for _, e := range s.Embeddings {
		for len(axes) < len(e.Eigenvalues) {
			axes = append(axes, fmt.Sprint("axis_", len(axes)+1))
		}
	}
	t.start("coordinates", "network distance node weight", axes...)
	for _, e := range s.Embeddings {
		for i, node := range e.Nodes {
			t.text(e.Network, e.Label, node).float(e.Weights[i]).float(e.Coordinates[i]...).end()
		}
	}
}

func eigenvalues(t *tables, s *narrative.Study) {
	t.start("eigenvalues", "network distance axis eigenvalue explained inertia log_scale")
	for _, e := range s.Embeddings {
		for axis, value := range e.Eigenvalues {
			t.text(e.Network, e.Label).count(axis+1).float(value, value/e.Inertia, e.Inertia, e.LogScale).end()
		}
	}
}

func squaredDistances(t *tables, s *narrative.Study) {
	taken := narrative.FileNames{}
	for _, e := range s.Embeddings {
		if e.SquaredDistances == nil {
			continue
		}
		columns := make([]string, len(e.Nodes))
		for i, node := range e.Nodes {
			columns[i] = inert(node)
		}
		t.start("squared_distances/"+taken.Stem(e.Network, e.Label), "node", columns...)
		for i, node := range e.Nodes {
			t.text(node)
			for j := range e.Nodes {
				t.float(e.SquaredDistances[max(i, j)][min(i, j)])
			}
			t.end()
		}
	}
}

func drawings(t *tables, s *narrative.Study) {
	t.start("drawn_nodes", "network node strength")
	for _, n := range s.Networks {
		for i := 0; n.Drawing != nil && i < len(n.Drawing.Nodes); i++ {
			t.text(n.Name, n.Drawing.Nodes[i]).float(n.Drawing.Strengths[i]).end()
		}
	}
	t.start("drawn_edges", "network source target weight")
	for _, n := range s.Networks {
		for d, e := n.Drawing, 0; d != nil && e < len(d.Weights); e++ {
			t.text(n.Name, d.Nodes[d.From[e]], d.Nodes[d.To[e]]).float(d.Weights[e]).end()
		}
	}
}
