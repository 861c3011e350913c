// Package input turns what a reader reports into a network, by the rules that
// hold for every format: weights, direction, names, node tables, aliases, cast
// filters and components. No result depends on the order of a file's rows.
package input

import (
	"fmt"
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
	numbering  numbering
	heavy      heavyNodes
}

func (n *Network) notef(format string, args ...any) {
	n.Record.Notes = append(n.Record.Notes, fmt.Sprintf(format, args...))
}

// assumef records a guess that changes the numbers.
func (n *Network) assumef(format string, args ...any) {
	n.Record.Assumptions = append(n.Record.Assumptions, fmt.Sprintf(format, args...))
}

// tally notes how many of something there were, if any.
func (n *Network) tally(number int, noun, fate string) {
	if number > 0 {
		n.notef("%s %s", english.Count(number, noun), fate)
	}
}

func (n *Network) warnf(kind, format string, args ...any) {
	message := n.Record.Name + ": " + fmt.Sprintf(format, args...)
	n.Warnings = append(n.Warnings, result.Notice{Kind: kind, Network: n.Record.Name, Message: message})
}

// filter removes the other nodes, and then those that were tied only to them. It returns the names of the first.
func (n *Network) filter(keep []bool) (dropped []string) {
	dropped = n.leaveOut(keep)
	if len(dropped) > 0 {
		n.tally(len(n.leaveOut(n.hasWeight())), "node", "left without an edge by a cast filter, and removed too")
	}
	return dropped
}

// leaveOut is keep that remembers the nodes that it removes.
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

// hasWeight marks the nodes whose weight is not 0.
func (n *Network) hasWeight() []bool {
	weights := n.given
	if weights == nil {
		weights = n.measureStrengths()
	}
	return marks(weights, func(w float64) bool { return w > 0 })
}

// finish sets the weights and the counts, once the cast is final.
func (n *Network) finish() (err error) {
	if n.Graph.Len() < 2 || !slices.ContainsFunc(n.Graph.Edges, func(e graph.Edge) bool { return e.From != e.To }) {
		return fmt.Errorf("%s: no edge of positive weight joins two nodes; "+
			"check the file, and any node table, aliases or cast filter", n.path)
	}
	n.Graph.Weights, n.strengths, err = weigh(n.measureStrengths(), n.given)
	if err != nil {
		return fmt.Errorf("%s: %w", n.path, err)
	}
	n.components, n.Record.Components = n.Graph.Components(false)
	n.Record.Directed, n.Record.Nodes, n.Record.Edges = n.Graph.Directed, n.Graph.Len(), len(n.Graph.Edges)
	slices.Sort(n.Record.Absent)
	lone := where(n.Graph.Names, marks(n.strengths, func(s float64) bool { return s == 0 }), true)
	if len(lone) > 0 {
		n.warnf("isolated", "%s kept with a weight but no edge (%s); "+
			"to drop such nodes, list them under cast.exclude or set components: largest",
			english.Count(len(lone), "node"), suggest.List(lone, named))
	}
	return nil
}
