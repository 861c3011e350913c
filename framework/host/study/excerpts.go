package study

import (
	"fmt"
	"maps"
	"slices"

	"rvf/framework/graph"
	"rvf/framework/linalg"
	"rvf/framework/read/input"
	"rvf/framework/result"
	"rvf/internal/advice"
	"rvf/internal/english"
)

const (
	// A part with fewer than fewestPartNodes nodes is short: any two nodes alone have the same shape.
	fewestPartNodes = 3
	// mostParts keeps a heat map readable.
	mostParts = 100
	// mostPartBytes bounds the kernels of one version's parts, which are all held at once.
	mostPartBytes = 512 << 20
)

// Divided is a network cut into its parts, with short ones grouped.
type Divided struct {
	name  string
	parts []result.Part
	// excerpts has nil for a part in which no two nodes meet.
	excerpts []*input.Network
	bytes    int64
}

// Divide returns an error where the network has no parts, or too large ones.
func Divide(network *input.Network) (*Divided, error) {
	name := network.Record.Name
	if len(network.Parts) < 2 {
		return nil, advice.With(fmt.Errorf("%s has no parts, such as chapters or scenes, to compare", name),
			"for a text, give its headings a pattern with the option parts; "+
				"for an edge list, name the column of chapters with the option part")
	}
	d := &Divided{name: name}
	for _, run := range groupParts(network.Parts) {
		if err := d.add(network, run); err != nil {
			return nil, err
		}
	}
	if d.bytes > mostPartBytes {
		return nil, advice.With(fmt.Errorf("the parts of %s are too large to compare, with %s in all",
			name, english.Count(network.Graph.Len(), "node")), "keep fewer nodes with cast: {top: N}")
	}
	return d, nil
}

func (d *Divided) add(network *input.Network, run []graph.Part) (err error) {
	part := result.Part{First: run[0].Name, Last: run[len(run)-1].Name, Count: len(run), Leading: []string{}}
	var excerpt *input.Network
	if len(castOf(run...)) > 0 {
		if excerpt, err = network.Excerpt(d.name+", "+part.First, run); err != nil {
			return err
		}
		part.Nodes = excerpt.Graph.Len()
		for _, i := range falling(excerpt.Graph.Weights, func(int) bool { return true })[:min(named, part.Nodes)] {
			part.Leading = append(part.Leading, excerpt.Graph.Names[i])
		}
		d.bytes += linalg.SymmetricBytes(part.Nodes)
	}
	d.parts = append(d.parts, part)
	d.excerpts = append(d.excerpts, excerpt)
	return nil
}

// castOf returns the nodes that meet another in some parts.
func castOf(parts ...graph.Part) map[int32]bool {
	cast := map[int32]bool{}
	for _, part := range parts {
		for _, edge := range part.Edges {
			if edge.From != edge.To {
				cast[edge.From], cast[edge.To] = true, true
			}
		}
	}
	return cast
}

// groupParts joins short parts that follow each other, until they are long enough together. A long part stands
// alone, so that no neighbour blurs its match. Where more than mostParts runs remain, it joins equal numbers of them.
func groupParts(parts []graph.Part) (runs [][]graph.Part) {
	var starts []int
	var cast map[int32]bool // of the last run
	for k, part := range parts {
		own := castOf(part)
		if k == 0 || max(len(cast), len(own)) >= fewestPartNodes {
			starts, cast = append(starts, k), own
		} else {
			maps.Copy(cast, own)
		}
	}
	end, stride := len(parts), (len(starts)+mostParts-1)/mostParts
	for _, chunk := range slices.Backward(slices.Collect(slices.Chunk(starts, stride))) {
		runs = append(runs, parts[chunk[0]:end])
		end = chunk[0]
	}
	slices.Reverse(runs)
	return runs
}

// Len counts the parts, after grouping.
func (d *Divided) Len() int { return len(d.parts) }

// Bytes returns the memory that the kernels of the parts take.
func (d *Divided) Bytes() int64 { return d.bytes }
