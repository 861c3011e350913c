package compare

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"

	"rvf/framework/read/input"
	"rvf/framework/sdk"
)

// Network is one version of a network. Nodes of two versions are matched by name.
type Network struct {
	// Name tells the version from the others; by default its number, from 1.
	Name string
	// Edges may come in any order. Repeated edges are summed.
	Edges    []Edge
	Directed bool
	// NodeWeights gives every node its weight, on any scale. By default a
	// node's weight is the sum of the weights of its edges.
	NodeWeights map[string]float64
}

// Edge joins two nodes. An edge of weight 0 is no edge.
type Edge struct {
	From, To string
	Weight   float64
	// Part may name the scene or chapter of the edge. Intervals then resample
	// whole parts, where there are enough.
	Part string
}

// build applies the rules that the rvf command applies to a file.
func build(networks []Network, options Options) ([]*input.Network, error) {
	if len(networks) < 2 {
		return nil, errors.New("a comparison needs at least two networks")
	}
	built := make([]*input.Network, len(networks))
	named := map[string]bool{}
	for i, network := range networks {
		name := cmp.Or(network.Name, strconv.Itoa(i+1))
		if named[name] {
			return nil, fmt.Errorf("two networks are named %q; rename one", name)
		}
		named[name] = true
		rules, err := network.rules(options)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		raw, err := network.raw()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if built[i], err = input.Build(name, name, raw, rules); err != nil {
			return nil, err
		}
	}
	return built, nil
}

func (n Network) rules(options Options) (rules input.Rules, err error) {
	if options.ExactNames {
		rules.Match = "exact"
	}
	if options.KeepLoops {
		rules.Loops = "keep"
	}
	if options.LargestComponent {
		rules.Components = "largest"
	}
	if options.UniformWeights {
		rules.NodeWeights = "uniform"
	}
	if len(n.NodeWeights) == 0 {
		return rules, nil
	}
	for name, weight := range n.NodeWeights {
		if !isWeight(weight) {
			return rules, fmt.Errorf("the node %q has the weight %v; a weight is a number of 0 or more", name, weight)
		}
	}
	rules.NodeTable = input.WeightTable(n.NodeWeights)
	return rules, nil
}

// raw returns the network as a reader would, with each edge's number as its line.
func (n Network) raw() (*sdk.Network, error) {
	raw := &sdk.Network{Directed: n.Directed}
	weights := make([]float64, len(n.Edges))
	var parts []string
	var partOf []int32
	places := map[string]int32{}
	for i, e := range n.Edges {
		if !isWeight(e.Weight) {
			return nil, fmt.Errorf("the edge from %q to %q has the weight %v; a weight is a number of 0 or more",
				e.From, e.To, e.Weight)
		}
		raw.AddEdge(e.From, e.To, i+1)
		weights[i] = e.Weight
		if _, known := places[e.Part]; !known {
			places[e.Part] = int32(len(parts))
			parts = append(parts, e.Part)
		}
		partOf = append(partOf, places[e.Part])
	}
	raw.Attributes = []sdk.Attribute{{Name: "weight", Values: weights}}
	if len(parts) > 1 {
		raw.Parts, raw.Part = parts, partOf
	}
	return raw, nil
}

func isWeight(value float64) bool { return value >= 0 && !math.IsInf(value, 1) }
