package layout

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// Disc is a mark that labels should leave in view.
type Disc struct {
	Centre vg.Point
	Radius vg.Length
}

// Labeller places labels one by one, the most important first, so that no two overlap.
type Labeller struct {
	Area  vg.Rectangle
	Marks []Disc

	boxes   []vg.Rectangle
	leaders [][2]vg.Point
	named   []Disc
}

// Reserve keeps labels off a mark that will itself be labelled.
func (l *Labeller) Reserve(mark Disc) { l.named = append(l.named, mark) }

// Place finds room for a label of a size near its mark. A label that is far
// from the mark needs a leader line to its Nearest point.
func (l *Labeller) Place(mark Disc, size vg.Point) (box vg.Rectangle, far, ok bool) {
	best := math.Inf(1)
	for ring, gap := range [...]vg.Length{1, 7, 14, 23} {
		for turn, degrees := range [...]float64{0, 180, 90, 270, 35, 145, 325, 215, 65, 115, 295, 245} {
			cost := 2.5*float64(ring) + 0.05*float64(turn)
			if cost >= best {
				break
			}
			candidate := beside(mark, size, gap, degrees*math.Pi/180)
			leader := [2]vg.Point{mark.Centre, Nearest(candidate, mark.Centre)}
			if l.blocked(candidate, leader, ring > 0) {
				continue
			}
			if ring == 0 && l.ambiguous(candidate, mark) {
				cost += 6
			}
			cost += l.hidden(candidate)
			if cost < best {
				best, box, far = cost, candidate, ring > 0
			}
		}
	}
	if math.IsInf(best, 1) {
		return box, false, false
	}
	l.boxes = append(l.boxes, box)
	if far {
		l.leaders = append(l.leaders, [2]vg.Point{mark.Centre, Nearest(box, mark.Centre)})
	}
	return box, far, true
}

// beside puts a box at a gap from a mark, in a direction.
func beside(mark Disc, size vg.Point, gap vg.Length, angle float64) vg.Rectangle {
	sin, cos := math.Sincos(angle)
	side := func(v float64) vg.Length { return vg.Length(max(-1, min(1, 3*v))-1) / 2 }
	corner := mark.Centre.Add(vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}.Scale(mark.Radius + gap))
	corner = corner.Add(vg.Point{X: side(cos) * size.X, Y: side(sin) * size.Y})
	return vg.Rectangle{Min: corner, Max: corner.Add(size)}
}

func (l *Labeller) blocked(box vg.Rectangle, leader [2]vg.Point, far bool) bool {
	outside := Nearest(l.Area, box.Min) != box.Min || Nearest(l.Area, box.Max) != box.Max
	hitsLabel := func(other vg.Rectangle) bool { return overlap(box, other) || far && crosses(leader, other) }
	hitsLeader := func(other [2]vg.Point) bool { return crosses(other, box) }
	hitsMark := func(mark Disc) bool { return touches(box, mark) }
	return outside || slices.ContainsFunc(l.boxes, hitsLabel) ||
		slices.ContainsFunc(l.leaders, hitsLeader) || slices.ContainsFunc(l.named, hitsMark)
}

// ambiguous reports whether a label with no leader could be taken for another mark's.
func (l *Labeller) ambiguous(box vg.Rectangle, own Disc) bool {
	return slices.ContainsFunc(l.named, func(mark Disc) bool {
		return mark.Centre != own.Centre && touches(box, Disc{mark.Centre, mark.Radius + 2})
	})
}

// hidden is the cost of the marks that a box would cover.
func (l *Labeller) hidden(box vg.Rectangle) (cost float64) {
	for _, mark := range l.Marks {
		if touches(box, mark) {
			cost += 0.6 * float64(mark.Radius)
		}
	}
	return cost
}

// Nearest returns the point of a box that is nearest to p.
func Nearest(box vg.Rectangle, p vg.Point) vg.Point {
	return vg.Point{X: max(box.Min.X, min(box.Max.X, p.X)), Y: max(box.Min.Y, min(box.Max.Y, p.Y))}
}

func overlap(a, b vg.Rectangle) bool {
	const space = 2 // between labels on one line
	return a.Min.X < b.Max.X+space && b.Min.X < a.Max.X+space && a.Min.Y < b.Max.Y && b.Min.Y < a.Max.Y
}

func touches(box vg.Rectangle, mark Disc) bool {
	gap := Nearest(box, mark.Centre).Sub(mark.Centre)
	return gap.Dot(gap) < mark.Radius*mark.Radius
}

func crosses(line [2]vg.Point, box vg.Rectangle) bool {
	for step := range 9 {
		if p := line[0].Add(line[1].Sub(line[0]).Scale(vg.Length(step) / 8)); Nearest(box, p) == p {
			return true
		}
	}
	return false
}
