package figure

import (
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
)

// pair is a comparison that has a Detail. Its side 0 is A, and side 1 is B.
type pair struct {
	*result.Comparison
	sides [2]*result.Embedding
}

func sideColor(side int) color.NRGBA { return [2]color.NRGBA{blue, vermilion}[side] }

func sharedLook() look { return solid(circle, color.NRGBA{112, 122, 134, 255}) }

func onlyLook(side int) look {
	return solid([2]shape{square, triangle}[side], sideColor(side))
}

// index gives a node's row in one side's embedding, or −1.
func index(node result.NodeShare, side int) int { return [2]int{node.A, node.B}[side] }

func lookOf(node result.NodeShare) look {
	switch {
	case node.B < 0:
		return onlyLook(0)
	case node.A < 0:
		return onlyLook(1)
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
func (p pair) radiusScale() float64 {
	return radiusScale(max(slices.Max(p.sides[0].Weights), slices.Max(p.sides[1].Weights)), len(p.Detail.Nodes))
}

// unsharedKeys lists the kinds of unshared node that there are.
func (p pair) unsharedKeys() (keys []key) {
	for side, only := range [2]int{p.OnlyA, p.OnlyB} {
		if only > 0 {
			keys = append(keys, key{text: "only in " + p.sides[side].Network, look: onlyLook(side)})
		}
	}
	return keys
}

func (p pair) castKeys() []key {
	return append([]key{{text: "in both", look: sharedLook()}}, p.unsharedKeys()...)
}

func (p pair) sideKeys() []key {
	return []key{{text: p.A, look: solid(square, blue)}, {text: p.B, look: solid(square, vermilion)}}
}

func (p pair) figure(kind, title, caption string, width, height vg.Length, paint func(*sheet)) []Figure {
	return []Figure{{Kind: kind, About: []string{p.A, p.B, p.Label}, Title: title + ": " + narrative.PairName(p.Comparison) + ", " + p.Label,
		Caption: caption, Width: width, Height: height, paint: paint}}
}

// labelLimit names every node of a small cast, and the foremost of a large one.
func labelLimit(nodes int) int {
	if nodes <= 50 {
		return nodes
	}
	return 24
}
