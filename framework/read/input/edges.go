package input

import (
	"fmt"
	"math"
	"slices"

	"rvf/framework/graph"
	"rvf/framework/internal/bulk"
	"rvf/framework/sdk"
	"rvf/internal/english"
)

// edgeWeights returns each edge's value, NaN where it counts 1, or nil where all do.
// guessed says that the values are an unnamed column that nobody asked for.
func (n *Network) edgeWeights(raw *sdk.Network, options sdk.Options) (values []float64, guessed bool, err error) {
	a, err := chooseWeight(raw, options)
	if err != nil {
		return nil, false, err
	}
	if a == nil {
		n.notef("weight: each row or edge counts 1")
		return nil, false, nil
	}
	missing, err := checkWeights(raw, a)
	if a.Name == "" {
		n.notef("weight: the third column")
	} else {
		n.notef("weight: %q", a.Name)
	}
	if missing > 0 {
		n.notef("%s without a weight counted as 1", english.Count(missing, "edge"))
	}
	return a.Values, a.Name == "" && options.String("weight") == "", err
}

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

// join sets the edges, and uses up those of raw. index takes the reader's nodes to those of the graph.
func (n *Network) join(raw *sdk.Network, index []int32, options sdk.Options, keepLoops bool) error {
	values, guessed, err := n.edgeWeights(raw, options)
	if err != nil {
		return err
	}
	directed, arrows := direction(raw, options)
	edges := bulk.Make[graph.Edge](len(raw.From))[:0]
	var partOf []int32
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
			if loops++; !keepLoops {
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
	if len(raw.Parts) > 0 {
		n.Parts = graph.Split(n.Graph.Len(), edges, directed, raw.Parts, partOf)
		n.Record.Parts = len(n.Parts)
	}
	if !guessed {
		releaseEdges(raw)
	}
	listed := len(edges)
	n.Graph.Directed, n.Graph.Edges = directed, graph.Merge(n.Graph.Len(), edges, directed)
	summed := listed - len(n.Graph.Edges)
	if guessed && summed > 0 {
		if repeats, many := repeatsPairs(raw); many {
			return &UnclearWeight{[]string{sdk.ThirdColumn}, fmt.Sprintf(
				"%d of %d rows repeat a pair, as in a list of events, so the third column may be a time or a place and not a weight", repeats, len(raw.From))}
		}
	}
	loopsWere := "dropped (loops: keep would keep them)"
	if keepLoops {
		loopsWere = "kept"
	}
	n.tally(bothWays, "undirected edge", "counted both ways, since others are directed")
	n.tally(summed, "repeated edge", "summed")
	n.tally(zeros, "edge", "of weight 0 dropped")
	n.tally(loops, "loop", loopsWere)
	return nil
}

func releaseEdges(raw *sdk.Network) {
	for _, column := range [][]int32{raw.From, raw.To, raw.Lines} {
		bulk.Release(column)
	}
	for _, a := range raw.Attributes {
		bulk.Release(a.Values)
	}
	raw.From, raw.To, raw.Lines, raw.Attributes = nil, nil, nil, nil
}

// tally notes how many of something there were, if any.
func (n *Network) tally(number int, noun, fate string) {
	if number > 0 {
		n.notef("%s %s", english.Count(number, noun), fate)
	}
}
