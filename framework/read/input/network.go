// Package input turns what a reader reports into a network, by the rules that
// hold for every format: weights, direction, names, node tables, aliases, cast
// filters and components. No result depends on the order of a file's rows.
package input

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"rvf/framework/graph"
	"rvf/framework/result"
	"rvf/internal/english"
	"rvf/internal/suggest"
)

// named is how many nodes a message names before it counts the rest.
const named = 5

// Network is one version, after every rule that does not depend on a distance.
type Network struct {
	// Graph has the nodes of positive weight, in the order of Keys.
	Graph graph.Graph
	// Keys are the names as they are matched, in bytewise order.
	Keys []string
	// LeftOutKeys are the keys of the nodes that a cast filter removed.
	LeftOutKeys []string
	// Parts are the chapters, scenes or episodes, if the reader gave any.
	Parts    []graph.Part
	Record   result.Network
	Reader   result.Plugin
	Warnings []result.Notice

	path string
	// given holds the weights from a node table, or ones. It is nil for strength.
	given      []float64
	strengths  []float64 // as shares, once the network is finished
	components []int32   // ignoring direction
	largest    bool      // the components policy
	rowNumbers bool
	heavy      heavyNodes
}

func (n *Network) notef(format string, args ...any) {
	n.Record.Notes = append(n.Record.Notes, fmt.Sprintf(format, args...))
}

func (n *Network) warnf(kind, format string, args ...any) {
	message := n.Record.Name + ": " + fmt.Sprintf(format, args...)
	n.Warnings = append(n.Warnings, result.Notice{Kind: kind, Network: n.Record.Name, Message: message})
}

// leaveOut is keep for a cast filter, which remembers the nodes that it removes.
func (n *Network) leaveOut(keep []bool) (dropped []string) {
	n.LeftOutKeys = append(n.LeftOutKeys, where(n.Keys, keep, false)...)
	dropped = n.keep(keep)
	n.Record.LeftOut = append(n.Record.LeftOut, dropped...)
	return dropped
}

// keep drops the other nodes, and returns their names.
func (n *Network) keep(keep []bool) (dropped []string) {
	if !slices.Contains(keep, false) {
		return nil
	}
	dropped = where(n.Graph.Names, keep, false)
	n.Keys, n.given = where(n.Keys, keep, true), where(n.given, keep, true)
	n.Graph, n.strengths = *n.Graph.Induced(keep), nil
	n.Parts = graph.InducedParts(n.Parts, keep)
	return dropped
}

func where[T any](values []T, marks []bool, mark bool) (chosen []T) {
	for i, value := range values {
		if marks[i] == mark {
			chosen = append(chosen, value)
		}
	}
	return chosen
}

func marks[T any](values []T, test func(T) bool) []bool {
	marked := make([]bool, len(values))
	for i, value := range values {
		marked[i] = test(value)
	}
	return marked
}

// measureStrengths passes over the edges once for each cast.
func (n *Network) measureStrengths() []float64 {
	if n.strengths == nil {
		n.strengths = n.Graph.Strengths()
	}
	return n.strengths
}

// dropWeightless removes the nodes of weight 0, and lists them.
func (n *Network) dropWeightless() {
	weights := n.given
	if weights == nil {
		weights = n.measureStrengths()
	}
	n.Record.Absent = append(n.Record.Absent, n.keep(marks(weights, func(w float64) bool { return w > 0 }))...)
}

// finish sets the weights and the counts, once the cast is final.
func (n *Network) finish() (err error) {
	if n.Graph.Len() < 2 || !slices.ContainsFunc(n.Graph.Edges, func(e graph.Edge) bool { return e.From != e.To }) {
		return fmt.Errorf("%s: no edge of positive weight joins two nodes; check the file, and any node table, aliases or cast filter", n.path)
	}
	if n.Graph.Weights, n.strengths, err = weigh(n.measureStrengths(), n.given); err != nil {
		return fmt.Errorf("%s: %w", n.path, err)
	}
	n.components, n.Record.Components = n.Graph.Components(false)
	n.Record.Directed, n.Record.Nodes, n.Record.Edges = n.Graph.Directed, n.Graph.Len(), len(n.Graph.Edges)
	slices.Sort(n.Record.Absent)
	if lone := where(n.Graph.Names, marks(n.strengths, func(s float64) bool { return s == 0 }), true); len(lone) > 0 {
		n.warnf("isolated", "%s kept with a weight but no edge (%s); to drop such nodes, list them under cast.exclude or set components: largest",
			english.Count(len(lone), "node"), suggest.List(lone, named))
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
		return nil, errors.New("the weights sum to more than a number can hold (1e307); divide them all by one constant")
	case total < 1e-305:
		return nil, errors.New("the weights sum to less than a number holds precisely (1e-305); multiply them all by one constant")
	}
	for i, value := range values {
		if values[i] /= total; value > 0 && values[i] < 1e-300 {
			return nil, errors.New("the weights span more than 300 orders of magnitude; remove the lightest edges or nodes")
		}
	}
	return values, nil
}
