package input

import (
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/graph"
	"rvf/framework/read/match"
	"rvf/framework/read/textfile"
	"rvf/framework/sdk"
	"rvf/internal/advice"
	"rvf/internal/english"
	"rvf/internal/suggest"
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
	// LeftOutKeys are the keys of those nodes, and of the ones that a cast filter removed.
	LeftOutKeys []string
}

// NotConnected is the problem of a network that is in pieces, for a distance that needs one piece.
type NotConnected struct {
	Network string
	// Strongly is set where the nodes must reach each other along the arrows.
	Strongly bool
	detail   string
}

// State completes "the network is …".
func (e *NotConnected) State() string {
	if e.Strongly {
		return "not strongly connected"
	}
	return "not connected"
}

func (e *NotConnected) Error() string {
	return fmt.Sprintf("%s is %s, which this distance needs: %s", e.Network, e.State(), e.detail)
}

// Prepare applies the components policy, and drops direction where the distance
// does not follow it. It is safe for concurrent use.
func (n *Network) Prepare(needs sdk.Needs) (*Prepared, error) {
	p := &Prepared{Graph: &n.Graph, Keys: n.Keys, Strengths: n.strengths, LeftOutKeys: n.LeftOutKeys}
	strong := needs.Connected && needs.Direction && n.Graph.Directed
	labels, components := n.components, n.Record.Components
	if strong {
		labels, components = n.Graph.Components(true)
	}
	if components > 1 && (n.largest || needs.Connected) {
		keep := n.largestComponent(labels, components)
		p.Keys = where(n.Keys, keep, true)
		if len(p.Keys) < 2 {
			problem := &NotConnected{Network: n.Record.Name, Strongly: true}
			problem.detail = "no two nodes reach each other along its arrows"
			return nil, advice.With(problem,
				"set the option directed: false, or choose a distance that ignores direction")
		}
		if !n.largest {
			return nil, n.disconnected(keep, components, strong)
		}
		p.Graph, p.LeftOut = n.Graph.Induced(keep), where(n.Graph.Names, keep, false)
		p.LeftOutKeys = slices.Concat(n.LeftOutKeys, where(n.Keys, keep, false))
		var err error
		p.Graph.Weights, p.Strengths, err = weigh(p.Graph.Strengths(), where(n.given, keep, true))
		if err != nil {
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
		heavier := weights[label] > weights[best]*(1+1e-9)
		if sizes[label] > sizes[best] || sizes[label] == sizes[best] && heavier {
			best = label
		}
	}
	return marks(labels, func(label int32) bool { return label == best })
}

func (n *Network) disconnected(keep []bool, components int, strong bool) error {
	names, weights := where(n.Graph.Names, keep, false), where(n.Graph.Weights, keep, false)
	cut := make([]string, len(names)) // only the first are shown
	for k, i := range match.Heaviest(weights, where(n.strengths, keep, false), 2*named+1) {
		cut[k] = names[i]
	}
	detail := fmt.Sprintf("outside the largest of its %d components lie %s with %.3g%% of the weight (%s)",
		components, english.Count(len(cut), "node"), 100*floats.Sum(weights), suggest.List(cut, 2*named))
	problem := &NotConnected{Network: n.Record.Name, Strongly: strong, detail: detail}
	return advice.With(problem, "set components: largest (--components largest) to compare the largest connected parts")
}
