package input

import (
	"errors"
	"math"
	"slices"

	"rvf/framework/read/builder"
	"rvf/framework/read/textfile"
	"rvf/framework/sdk"
	"rvf/internal/english"
	"rvf/internal/suggest"
)

// setGivenWeights takes the node weights from the table, makes them uniform, or takes the file's own.
func (n *Network) setGivenWeights(nodes []node, own []float64, r Rules) error {
	switch {
	case r.NodeTable != nil && r.NodeTable.weights != nil:
		return n.setTableWeights(nodes, r.NodeTable)
	case r.NodeWeights == "uniform":
		n.given = make([]float64, n.Graph.Len())
		strengths := n.measureStrengths()
		for i, group := range byKey(nodes) {
			if strengths[i] > 0 || slices.ContainsFunc(group, isDeclared) {
				n.given[i] = 1
			}
		}
	case own != nil:
		return n.setOwnWeights(nodes, own)
	}
	return nil
}

func (n *Network) setOwnWeights(nodes []node, own []float64) error {
	n.given = make([]float64, n.Graph.Len())
	for i, group := range byKey(nodes) {
		for _, v := range group {
			weight := own[v.index]
			if math.IsNaN(weight) || math.IsInf(weight, 0) || weight < 0 {
				return n.faultf(v.line, "the file gives node weights, but %.60q has none that is 0 or more; "+
					"give it one, or remove the attribute %s from all nodes", v.name, builder.NodeWeight)
			}
			n.given[i] += weight
		}
	}
	n.notef("node weights: the file's own")
	return nil
}

func (n *Network) setTableWeights(nodes []node, t *NodeTable) error {
	n.given = make([]float64, n.Graph.Len())
	strengths := n.measureStrengths()
	counted := make([]bool, len(t.Rows)) // two spellings can share a row
	var unweighed []string
	for i, group := range byKey(nodes) {
		known := false
		for _, v := range group {
			if v.row < 0 || math.IsNaN(t.weights[v.row]) {
				continue
			}
			if !counted[v.row] {
				n.given[i] += t.weights[v.row]
			}
			known, counted[v.row] = true, true
		}
		for _, v := range group {
			if v.row >= 0 {
				counted[v.row] = false
			}
		}
		if !known && strengths[i] > 0 && !slices.ContainsFunc(group, isExcluded) {
			unweighed = append(unweighed, group[0].name)
		}
	}
	if len(unweighed) > 0 {
		return textfile.Locate(t.Path, sdk.Errorf(0,
			"no weight for %s of %s: %s; give each a row with a weight (0 leaves a node out)",
			english.Count(len(unweighed), "node"), n.path, suggest.List(unweighed, named)))
	}
	return nil
}

// weigh returns the node weights f and the strengths, each summing to 1.
func weigh(measured, given []float64) (weights, strengths []float64, err error) {
	if strengths, err = shares(measured); err != nil || given == nil {
		return strengths, strengths, err
	}
	weights, err = shares(slices.Clone(given))
	return weights, strengths, err
}

func shares(values []float64) ([]float64, error) {
	total := 0.0
	for _, value := range values {
		total += value
	}
	switch {
	case math.IsInf(2*total, 0):
		return nil, errors.New(
			"the weights sum to more than a number can hold (1e307); divide them all by one constant")
	case total < 1e-305:
		return nil, errors.New(
			"the weights sum to less than a number holds precisely (1e-305); multiply them all by one constant")
	}
	for i, value := range values {
		values[i] /= total
		if value > 0 && values[i] < 1e-300 {
			return nil, errors.New(
				"the weights span more than 300 orders of magnitude; remove the lightest edges or nodes")
		}
	}
	return values, nil
}
