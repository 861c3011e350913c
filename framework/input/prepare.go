package input

import (
	"fmt"

	"rvf/framework/graph"
	"rvf/framework/match"
	"rvf/framework/narrative"
	"rvf/framework/sdk"
	"rvf/framework/suggest"
	"rvf/framework/textfile"
)

// Prepared is a network as one distance receives it. It shares slices with its
// Network, so they must not be changed.
type Prepared struct {
	Graph *graph.Graph
	// Keys are the nodes' matching keys, in bytewise order.
	Keys []string
	// Strengths sum to 1.
	Strengths []float64
	// LeftOut names the nodes outside the largest component, where only that was kept.
	LeftOut []string
}

// Prepare applies the components policy, and drops direction where the distance
// does not follow it. It is safe for concurrent use.
func (n *Network) Prepare(needs sdk.Needs) (*Prepared, error) {
	p := &Prepared{Graph: &n.Graph, Keys: n.Keys, Strengths: n.strengths}
	strong := needs.Direction && n.Graph.Directed
	labels, components := n.components, n.Record.Components
	if strong && (n.largest || needs.Connected) {
		labels, components = n.Graph.Components(true)
	}
	if components > 1 && (n.largest || needs.Connected) {
		keep := n.largestComponent(labels, components)
		p.Graph, p.Keys, p.LeftOut = n.Graph.Induced(keep), where(n.Keys, keep, true), where(n.Graph.Names, keep, false)
		if p.Graph.Len() < 2 {
			return nil, fmt.Errorf("no two nodes of %s reach each other along its arrows; set the option directed: false, or choose a distance that ignores direction", n.Record.Name)
		}
		if !n.largest {
			return nil, n.disconnected(keep, components, strong)
		}
		var err error
		if p.Graph.Weights, p.Strengths, err = weigh(p.Graph.Strengths(), where(n.given, keep, true)); err != nil {
			return nil, textfile.Locate(n.path, err)
		}
	}
	if !needs.Direction {
		p.Graph = p.Graph.Undirected()
	}
	return p, nil
}

// LargestComponent marks the component with most nodes. Ties go to the
// heavier, then to the one with the first name.
func (n *Network) LargestComponent(strong bool) []bool {
	return n.largestComponent(n.Graph.Components(strong))
}

func (n *Network) largestComponent(labels []int32, components int) []bool {
	sizes, weights := make([]int, components), make([]float64, components)
	for i, label := range labels {
		sizes[label]++
		weights[label] += n.Graph.Weights[i]
	}
	best := labels[0]
	for _, label := range labels {
		if sizes[label] > sizes[best] || sizes[label] == sizes[best] && weights[label] > weights[best]*(1+1e-9) {
			best = label
		}
	}
	return marks(labels, func(label int32) bool { return label == best })
}

func (n *Network) disconnected(keep []bool, components int, strong bool) error {
	var cut []string
	share := 0.0
	for _, i := range match.HeaviestFirst(n.Graph.Weights, n.strengths) {
		if !keep[i] {
			cut, share = append(cut, n.Graph.Names[i]), share+n.Graph.Weights[i]
		}
	}
	connected := "connected"
	if strong {
		connected = "strongly connected"
	}
	return fmt.Errorf("%s is not %s, which this distance needs: outside the largest of its %d components lie %s with %.3g%% of the weight (%s); "+
		"set components: largest (--components largest) to leave them out",
		n.Record.Name, connected, components, narrative.Count(len(cut), "node"), 100*share, suggest.List(cut, 2*named))
}
