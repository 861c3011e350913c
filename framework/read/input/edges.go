package input

import (
	"fmt"
	"math"
	"slices"

	"rvf/framework/graph"
	"rvf/framework/internal/bulk"
	"rvf/framework/sdk"
)

// direction returns whether the network is directed and, where only some edges are, which.
func direction(raw *sdk.Network, options sdk.Options) (directed bool, arrows []bool) {
	directed = raw.Directed
	if raw.Arrows != nil {
		directed = slices.Contains(raw.Arrows, true)
	}
	if directed && slices.Contains(raw.Arrows, false) {
		arrows = raw.Arrows
	}
	if forced, ok := options["directed"].(bool); ok {
		directed = forced
	}
	if !directed {
		return false, nil
	}
	return true, arrows
}

// join sets the edges and the parts, and uses up raw. index takes the reader's nodes to the graph's.
func (n *Network) join(raw *sdk.Network, index []int32, r Rules) error {
	values, guessed, err := n.edgeWeights(raw, r.Options)
	if err != nil {
		return err
	}
	bulk.Release(raw.Lines)
	raw.Nodes, raw.Lines = nil, nil // the messages about weights were their last use
	directed, arrows := direction(raw, r.Options)
	edges, partOf := n.listEdges(raw, index, values, arrows, r.Loops == "keep")
	if len(raw.Parts) > 0 {
		n.Parts = graph.Split(n.Graph.Len(), edges, directed, raw.Parts, partOf)
		n.Record.Parts = len(n.Parts)
	}
	releaseValues(raw)
	defer releaseEnds(raw)
	if !guessed {
		releaseEnds(raw) // before Merge needs as much
	}
	n.Graph.Directed, n.Graph.Edges = directed, graph.Merge(n.Graph.Len(), edges, directed)
	summed := len(edges) - len(n.Graph.Edges)
	if guessed && manyRepeats(summed, len(raw.From)) {
		if repeats := repeatedPairs(raw); manyRepeats(repeats, len(raw.From)) {
			return &UnclearWeight{[]string{sdk.ThirdColumn}, fmt.Sprintf(
				"%d of %d rows repeat a pair, as in a list of events, "+
					"so the third column may be a time or a place and not a weight", repeats, len(raw.From))}
		}
	}
	if len(n.Parts) == 0 { // with parts, a pair comes once in each by design
		n.tally(summed, "repeated edge", "summed")
	}
	n.dropWeakEdges(r.Options.Float(minWeightOption))
	return nil
}

// listEdges returns the edges that count, between the graph's nodes, and the part of each if there are parts.
func (n *Network) listEdges(
	raw *sdk.Network, index []int32, values []float64, arrows []bool, keepLoops bool,
) (edges []graph.Edge, partOf []int32) {
	edges = bulk.Make[graph.Edge](len(raw.From))[:0]
	var loops, zeros, bothWays int
	for i, from := range raw.From {
		e := graph.Edge{From: index[from], To: index[raw.To[i]], Weight: 1}
		if values != nil && !math.IsNaN(values[i]) {
			e.Weight = values[i]
		}
		switch {
		case e.Weight == 0:
			zeros++
			continue
		case e.From == e.To:
			loops++
			if !keepLoops {
				continue
			}
		case arrows != nil && !arrows[i]:
			bothWays++
			edges = append(edges, graph.Edge{From: e.To, To: e.From, Weight: e.Weight})
		}
		edges = append(edges, e)
		for len(raw.Parts) > 0 && len(partOf) < len(edges) {
			partOf = append(partOf, raw.Part[i])
		}
	}
	n.tally(bothWays, "undirected edge", "counted both ways, since others are directed")
	n.tally(zeros, "edge", "of weight 0 dropped")
	if keepLoops {
		n.tally(loops, "loop", "kept")
	} else {
		n.tally(loops, "loop", "dropped (loops: keep would keep them)")
	}
	return edges, partOf
}

// dropWeakEdges removes the edges that are lighter than least, from the parts too.
func (n *Network) dropWeakEdges(least float64) {
	if least == 0 {
		return
	}
	before := len(n.Graph.Edges)
	n.Graph.Edges = slices.DeleteFunc(n.Graph.Edges, func(e graph.Edge) bool { return e.Weight < least })
	n.tally(before-len(n.Graph.Edges), "edge", fmt.Sprintf("weaker than %v dropped", least))
	for i, part := range n.Parts {
		n.Parts[i].Edges = slices.DeleteFunc(part.Edges, func(e graph.Edge) bool {
			_, kept := slices.BinarySearchFunc(n.Graph.Edges, e, graph.Compare)
			return !kept
		})
	}
}

func releaseValues(raw *sdk.Network) {
	for _, a := range raw.Attributes {
		bulk.Release(a.Values)
	}
	raw.Attributes = nil
}

func releaseEnds(raw *sdk.Network) {
	bulk.Release(raw.From)
	bulk.Release(raw.To)
	raw.From, raw.To = nil, nil
}

// manyRepeats tells a list of events from a list of weighted edges.
func manyRepeats(repeats, rows int) bool { return repeats >= 3 && 5*repeats > rows }

// repeatedPairs counts ordered pairs, since a weighted list may give each edge both ways.
func repeatedPairs(raw *sdk.Network) int {
	pairs := make([]int64, len(raw.From))
	for i, from := range raw.From {
		pairs[i] = int64(from)<<32 | int64(raw.To[i])
	}
	slices.Sort(pairs)
	return len(pairs) - len(slices.Compact(pairs))
}
