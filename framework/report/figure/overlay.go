package figure

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
	"rvf/internal/english"
)

const (
	mostArrows   = 40
	strongArrows = 12
)

// overlayDots returns every node of both sides, and the moves of the leading shared ones.
func (p pair) overlayDots() (dots []dot, moves [][2]dot) {
	placements := [2]result.Placement{p.Detail.Overlay.A, p.Detail.Overlay.B}
	scale := 0.6 * p.radiusScale()
	for _, node := range p.Detail.Nodes {
		rank := p.weight(node, 0) + p.weight(node, 1) + narrative.Part(p.Comparison, node.Share)
		var ends []dot
		for side, e := range p.sides {
			if i := index(node, side); i >= 0 {
				x, y := placements[side].Place(e.Coordinates[i])
				size := radius(scale, e.Weights[i], len(p.Detail.Nodes))
				ends = append(ends, dot{node.Name, x, y, size, pale(lookOf(node)), 0.7 * rank})
			}
		}
		if len(ends) == 2 {
			ends[0].look, ends[1].look = look{circle, faded(white, 0), blue}, solid(circle, faded(vermilion, 0.9))
			ends[0].rank, ends[1].rank = 0.3*rank, rank
			moves = append(moves, [2]dot(ends))
		}
		dots = append(dots, ends...)
	}
	slices.SortStableFunc(moves, func(a, b [2]dot) int { return cmp.Compare(b[1].rank, a[1].rank) })
	return dots, moves[:min(mostArrows, len(moves))]
}

func pale(l look) look {
	l.fill = faded(l.fill, 0.45)
	return l
}

func (p pair) overlay() []Figure {
	if p.Detail.Overlay == nil {
		return nil
	}
	dots, moves := p.overlayDots()
	m := newNodeMap(view{dots, "aligned axis 1", "aligned axis 2"})
	m.over = func(c chart) {
		for i, move := range moves {
			c.move(move[0], move[1], i < strongArrows)
		}
	}
	caption := fmt.Sprintf("The two maps, turned and scaled to fit each other on the shared nodes. "+
		"An arrow leads from a node's place in %s to its place in %s.", p.names[0], p.names[1])
	if p.Shared > len(moves) {
		caption += fmt.Sprintf(" The leading %d of the %s have one.",
			len(moves), english.Count(p.Shared, "shared node"))
	}
	caption += " Only two axes are shown, so a long arrow need not mean a large share of the difference."
	keys := []key{
		{text: "in " + p.names[0], look: hollow(circle, blue)},
		{text: "in " + p.names[1], look: solid(circle, vermilion)},
	}
	for _, k := range p.keysOf(p.Detail.Nodes) {
		if k.look != sharedLook() {
			keys = append(keys, key{text: k.text, look: pale(k.look)})
		}
	}
	panels := m.panels(p.names[0]+" → "+p.names[1], p.distance, keys)
	return p.figure("overlay", "Overlaid maps", caption+m.remark()+p.leadingOnly(), mapHeight+10, panels...)
}

// move draws an arrow between the rims of two dots, as far as it lies in the chart.
func (c chart) move(from, to dot, strong bool) {
	start, end := c.at(from.x, from.y), c.at(to.x, to.y)
	along, length := direction(start, end)
	inView := c.Contains(start) || c.Contains(end)
	if !inView || length < from.radius+to.radius {
		return
	}
	hue, width := faded(slate, 0.55), vg.Length(0.35)
	if strong {
		hue, width = faded(ink, 0.7), 0.5
	}
	rims := []vg.Point{start.Add(along.Scale(from.radius)), end.Sub(along.Scale(to.radius))}
	for _, line := range c.ClipLinesXY(rims) {
		if c.Contains(end) {
			c.arrow(line[0], line[len(line)-1], hue, width)
		} else {
			c.line(pen(hue, width), line...) // a head would mark a place where the node is not
		}
	}
}
