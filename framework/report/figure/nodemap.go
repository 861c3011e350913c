package figure

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/plot/vg"

	"rvf/internal/english"
)

const (
	mapHeight = 240
	mapMargin = 12
	// A map needs no close-up where a readable share of its leads can be told apart.
	// A close-up must add a share of gain to be worth its room.
	readable, gain = 0.6, 0.2
)

// coordinate is 0 on an axis that is lacking: a network of two nodes has only one.
func coordinate(coordinates []float64, axis int) float64 {
	if axis >= len(coordinates) {
		return 0
	}
	return coordinates[axis]
}

func axisLabel(number int, share float64) string {
	return fmt.Sprintf("axis %d (%s of the spread)", number, english.Percent(share))
}

// mapChart draws equal axes around a window, and lines through the origin.
func (s *sheet) mapChart(w window, xLabel, yLabel string) chart {
	c := s.equalChart(axis{span: w.x, label: xLabel}, axis{span: w.y, label: yLabel}, mapMargin)
	for _, line := range [][]vg.Point{c.vertical(0), c.horizontal(0)} {
		if c.Contains(line[0].Add(line[1]).Scale(0.5)) {
			c.line(pen(mist, 0.5), line...)
		}
	}
	return c
}

// view is some nodes as they lie on two axes.
type view struct {
	dots           []dot
	xLabel, yLabel string
}

// nodeMap is a map of nodes, with the close-up that best tells its leading nodes apart.
// A few remote nodes often squeeze all the others into one place, or take up whole axes.
type nodeMap struct {
	whole, close view
	window       window
	// crowded is set where the close-up is needed, and turned where it has other axes than the whole map.
	crowded, turned bool
	// clear is set where the whole map tells most leading nodes apart, and collapsed where not even a close-up does.
	clear, collapsed bool
	// over draws on the map, after the dots and before their labels.
	over func(chart)
}

// newNodeMap makes a map of a view. Its close-up may be of one of the other views of the same nodes.
func newNodeMap(first view, others ...view) nodeMap {
	m := nodeMap{whole: first, close: first}
	asDrawn := clarity(first.dots)
	if asDrawn >= readable {
		m.clear = true
		return m
	}
	var share float64
	m.window, share = closeUp(first.dots)
	for _, other := range others {
		if w, otherShare := closeUp(other.dots); otherShare > share+gain/2 {
			m.close, m.window, m.turned, share = other, w, true, otherShare
		}
	}
	m.crowded, m.collapsed = share > asDrawn+gain, share < gain
	return m
}

// remark is the end of the map's caption.
func (m nodeMap) remark() string {
	switch {
	case m.crowded && m.turned:
		return " Where the first two axes do not tell the leading nodes apart, a close-up shows them on other axes."
	case m.crowded:
		return " Where the leading nodes lie close together, a close-up enlarges the dashed box."
	case m.collapsed:
		return " Most of the leading nodes lie at the same point as another on these axes."
	}
	return ""
}

// panels returns the whole map, and its close-up if that is needed.
func (m nodeMap) panels(title, note string, keys []key) []panel {
	panels := []panel{m.wholePanel(title, note, keys)}
	if m.crowded {
		panels = append(panels, m.closePanel(title, keys))
	}
	return panels
}

func (m nodeMap) wholePanel(title, note string, keys []key) panel {
	return func(s *sheet) {
		s.heading(title, note)
		s.legend(keys...)
		c := m.draw(s, m.whole, whole(m.whole.dots))
		dots := m.whole.dots
		if m.crowded {
			dots = c.outline(m.window, m.turned, dots)
		}
		c.label(dots, labelLimit(len(dots)))
	}
}

func (m nodeMap) closePanel(title string, keys []key) panel {
	return func(s *sheet) {
		s.heading(title, "close-up of the leading nodes")
		s.legend(keys...)
		c := m.draw(s, m.close, m.window)
		c.label(m.close.dots, labelLimit(len(m.close.dots)))
	}
}

func (m nodeMap) draw(s *sheet, v view, w window) chart {
	c := s.mapChart(w, v.xLabel, v.yLabel)
	c.scatter(v.dots)
	if m.over != nil {
		m.over(c)
	}
	return c
}

// outline marks the window of a close-up, unless that is on other axes.
// It returns the dots with the labels of the crowd left to the close-up, but for the leading three.
func (c chart) outline(w window, turned bool, dots []dot) []dot {
	if turned {
		w = whole(leadsOf(dots)[:1])
	}
	margin := vg.Point{X: 4, Y: 4}
	area := c.bar(w.x.low, w.y.low, w.x.high, w.y.high)
	area = vg.Rectangle{Min: area.Min.Sub(margin), Max: area.Max.Add(margin)}
	if !turned {
		c.stroke(area.Path(), pen(ink, 0.4, 1.5, 1.2))
	}
	crowd := c.Canvas
	crowd.Rectangle = area
	dots = slices.SortedStableFunc(slices.Values(dots), func(a, b dot) int { return cmp.Compare(b.rank, a.rank) })
	labels := 0
	for i, d := range dots {
		if !crowd.Contains(c.at(d.x, d.y)) {
			continue
		}
		labels++
		if labels > 3 {
			dots[i].rank = 0
		}
	}
	return dots
}
