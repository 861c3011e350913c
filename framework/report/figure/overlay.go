package figure

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"rvf/framework/report/narrative"
	"rvf/framework/result"
	"rvf/internal/english"
)

const mostArrows = 60

// overlayDots returns every node of both sides, and the moves of the heaviest shared ones.
func (p pair) overlayDots() (dots []dot, moves [][2]dot) {
	placements := [2]result.Placement{p.Detail.Overlay.A, p.Detail.Overlay.B}
	scale := 0.7 * p.radiusScale()
	for _, node := range p.Detail.Nodes {
		var ends [2]dot
		for side, e := range p.sides {
			if i := index(node, side); i >= 0 {
				x, y := placements[side].Place(e.Coordinates[i])
				ends[side] = dot{node.Name, x, y, radius(scale, e.Weights[i], len(p.Detail.Nodes)), lookOf(node), 0}
			}
		}
		rank := p.weight(node, 0) + p.weight(node, 1) + narrative.Part(p.Comparison, node.Share)
		if node.A < 0 || node.B < 0 {
			only := ends[0]
			if node.A < 0 {
				only = ends[1]
			}
			only.rank, only.look.fill = 0.7*rank, faded(only.look.fill, 0.45)
			dots = append(dots, only)
			continue
		}
		ends[0].look, ends[1].look = look{circle, faded(white, 0), blue}, solid(circle, faded(vermilion, 0.9))
		ends[0].rank, ends[1].rank = rank, rank
		if math.Hypot(ends[0].x, ends[0].y) > 2*math.Hypot(ends[1].x, ends[1].y) { // label the end that has room
			ends[1].rank *= 0.99
		} else {
			ends[0].rank *= 0.99
		}
		dots, moves = append(dots, ends[:]...), append(moves, ends)
	}
	slices.SortStableFunc(moves, func(a, b [2]dot) int { return cmp.Compare(b[0].rank+b[1].rank, a[0].rank+a[1].rank) })
	return dots, moves[:min(mostArrows, len(moves))]
}

func (p pair) overlay() []Figure {
	if p.Detail.Overlay == nil {
		return nil
	}
	dots, moves := p.overlayDots()
	caption := fmt.Sprintf("The two maps, turned and scaled to fit each other on the shared nodes. An arrow leads from a node's place in %s to its place in %s.", p.A, p.B)
	if p.Shared > len(moves) {
		caption += fmt.Sprintf(" The %d foremost of the %s have one.", len(moves), english.Count(p.Shared, "shared node"))
	}
	caption += " Only two axes are shown, so a long arrow need not mean a large share of the difference."
	centre, crowded := crowd(dots, 0.3)
	height := vg.Length(300)
	if crowded {
		caption, height = caption+enlargedCaption, mapHeight+30
	}
	keys := []key{{text: "in " + p.A, look: hollow(circle, blue)}, {text: "in " + p.B, look: solid(circle, vermilion)}}
	for _, k := range p.unsharedKeys() {
		k.look.fill = faded(k.look.fill, 0.45)
		keys = append(keys, k)
	}
	paint := func(s *sheet, w window, note string, detail *chart) *chart {
		s.heading(p.A+" → "+p.B, note)
		c := s.mapChart(w, "aligned axis 1", "aligned axis 2")
		c.scatter(dots)
		for i, move := range moves {
			c.move(move[0], move[1], i < 15)
		}
		c.label(c.frame(detail, oncePerName(c.inside(dots))), 24)
		return &c
	}
	return p.figure("overlay", "Overlaid maps", caption, Wide, height, func(s *sheet) {
		s.legend(keys...)
		if !crowded {
			paint(s, whole(dots), p.Label, nil)
			return
		}
		paint(s.panel(2, 1, 0, 0), whole(dots), p.Label, paint(s.panel(2, 1, 1, 0), centre, "centre enlarged", nil))
	})
}

// oncePerName keeps the label of a shared node's end of higher rank.
func oncePerName(dots []dot) []dot {
	for i := 1; i < len(dots); i++ {
		if first, second := &dots[i-1], &dots[i]; first.name == second.name && first.rank < second.rank {
			first.rank = 0
		} else if first.name == second.name {
			second.rank = 0
		}
	}
	return dots
}

// move draws an arrow between the rims of two dots, as far as it lies in the chart.
func (c chart) move(from, to dot, strong bool) {
	start, end := c.at(from.x, from.y), c.at(to.x, to.y)
	along, length := direction(start, end)
	if length < from.radius+to.radius || !c.Contains(start) && !c.Contains(end) {
		return
	}
	hue, width := faded(slate, 0.55), vg.Length(0.35)
	if strong {
		hue, width = faded(ink, 0.7), 0.5
	}
	for _, line := range c.ClipLinesXY([]vg.Point{start.Add(along.Scale(from.radius)), end.Sub(along.Scale(to.radius))}) {
		if c.Contains(end) {
			c.arrow(line[0], line[len(line)-1], hue, width)
		} else {
			c.line(pen(hue, width), line...) // a head would mark a place where the node is not
		}
	}
}
