package figure

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
	"rvf/internal/english"
)

// pair is a comparison that has a Detail. Its side 0 is A, and side 1 is B.
type pair struct {
	*result.Comparison
	study *narrative.Study
	sides [2]*result.Embedding
	// names and distance are as people read them.
	names    [2]string
	distance string
	heaviest float64
}

func (g *Gallery) pair(c *result.Comparison) pair {
	p := pair{Comparison: c, study: g.study, distance: g.study.DistanceTitle(c.Label)}
	for side, network := range [2]string{c.A, c.B} {
		p.sides[side], p.names[side] = g.study.Embedding(network, c.Label), g.study.Name(network)
		p.heaviest = max(p.heaviest, slices.Max(p.sides[side].Weights))
	}
	return p
}

func sideColor(side int) color.NRGBA { return [2]color.NRGBA{blue, vermilion}[side] }

func sharedLook() look { return solid(circle, color.NRGBA{112, 122, 134, 255}) }

// oneSidedLook is that of a node which is compared on one side only.
// It is hollow where the other side has the node too, but left it out.
func oneSidedLook(side int, leftOut bool) look {
	shape := [2]shape{square, triangle}[side]
	if leftOut {
		return hollow(shape, sideColor(side))
	}
	return solid(shape, sideColor(side))
}

// index gives a node's row in one side's embedding, or −1.
func index(node result.NodeShare, side int) int { return [2]int{node.A, node.B}[side] }

func lookOf(node result.NodeShare) look {
	switch {
	case node.B < 0:
		return oneSidedLook(0, node.LeftOut)
	case node.A < 0:
		return oneSidedLook(1, node.LeftOut)
	}
	return sharedLook()
}

func (p pair) weight(node result.NodeShare, side int) float64 {
	if index(node, side) < 0 {
		return 0
	}
	return p.sides[side].Weights[index(node, side)]
}

// radiusScale is common to both sides, so that areas compare.
func (p pair) radiusScale() float64 { return radiusScale(p.heaviest, len(p.Detail.Nodes)) }

// keysOf explains the looks that some nodes have.
func (p pair) keysOf(nodes []result.NodeShare) (keys []key) {
	kinds := []result.NodeShare{{}, {B: -1}, {B: -1, LeftOut: true}, {A: -1}, {A: -1, LeftOut: true}}
	for i, kind := range kinds {
		if !slices.ContainsFunc(nodes, func(node result.NodeShare) bool { return lookOf(node) == lookOf(kind) }) {
			continue
		}
		text := p.study.Presence(p.Comparison, kind)
		if i == 0 {
			text = "in both"
		}
		keys = append(keys, key{text: text, look: lookOf(kind)})
	}
	return keys
}

// sideCastKeys explains the looks of one side's nodes.
func (p pair) sideCastKeys(side int) []key {
	absent := func(node result.NodeShare) bool { return index(node, side) < 0 }
	return p.keysOf(slices.DeleteFunc(slices.Clone(p.Detail.Nodes), absent))
}

func (p pair) sideKeys() []key {
	return []key{{text: p.names[0], look: solid(square, blue)}, {text: p.names[1], look: solid(square, vermilion)}}
}

// hasEveryNode is false for very large networks, whose Detail has only the leading nodes.
func (p pair) hasEveryNode() bool { return len(p.Detail.Nodes) >= p.Shared+p.OnlyA+p.OnlyB }

// leadingOnly is the end of a caption, where only the leading nodes are drawn.
func (p pair) leadingOnly() string {
	if p.hasEveryNode() {
		return ""
	}
	return " Only the " + english.Count(len(p.Detail.Nodes), "node") + " that make most difference are drawn."
}

func (p pair) figure(kind, title, caption string, height vg.Length, panels ...panel) []Figure {
	title += ": " + p.study.PairName(p.Comparison)
	about := []string{p.A, p.B}
	// The networks and their weights are the same under every distance that keeps all the nodes.
	ofInput := kind == "networks" || kind == "weights"
	if !ofInput || len(p.sides[0].LeftOut)+len(p.sides[1].LeftOut) > 0 {
		title, about = title+", "+p.distance, append(about, p.Label)
	}
	return []Figure{Figure{Kind: kind, About: about, Title: title, Caption: caption}.of(height, panels...)}
}
