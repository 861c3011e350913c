package figure

import (
	"fmt"
	"math"

	"rvf/framework/result"
)

// mostAxes bounds the axes among which a close-up is sought.
const mostAxes = 6

func explained(e *result.Embedding, axis int) float64 {
	if e.Inertia <= 0 {
		return 0
	}
	return coordinate(e.Eigenvalues, axis) / e.Inertia
}

func centroidLook() look { return solid(cross, ink) }

// view ranks a node for a label by its weight and by its part in the two axes.
func (p pair) view(side, across, up int) view {
	e, scale := p.sides[side], 0.8*p.radiusScale()
	spread := max(coordinate(e.Eigenvalues, across)+coordinate(e.Eigenvalues, up), math.SmallestNonzeroFloat64)
	v := view{xLabel: axisLabel(across+1, explained(e, across)), yLabel: axisLabel(up+1, explained(e, up))}
	for _, node := range p.Detail.Nodes {
		if i := index(node, side); i >= 0 {
			x, y := coordinate(e.Coordinates[i], across), coordinate(e.Coordinates[i], up)
			rank := e.Weights[i] * (1 + 0.5*(x*x+y*y)/spread)
			size := radius(scale, e.Weights[i], len(p.Detail.Nodes))
			v.dots = append(v.dots, dot{node.Name, x, y, size, lookOf(node), rank})
		}
	}
	if centroid := [2][]float64{p.Detail.CentroidA, p.Detail.CentroidB}[side]; len(centroid) > 0 {
		x, y := coordinate(centroid, across), coordinate(centroid, up)
		v.dots = append(v.dots, dot{x: x, y: y, radius: 2.3, look: centroidLook()})
	}
	return v
}

func (p pair) nodeMap(side int) nodeMap {
	m := newNodeMap(p.view(side, 0, 1))
	if m.clear {
		return m
	}
	var others []view
	for up := 2; up < min(mostAxes, len(p.sides[side].Eigenvalues)); up++ {
		for across := range up {
			others = append(others, p.view(side, across, up))
		}
	}
	return newNodeMap(m.whole, others...)
}

func (p pair) maps() []Figure {
	caption := "Each version by weighted multidimensional scaling: " +
		"nodes that are near in the network lie near on the map, and area shows weight."
	if len(p.Detail.CentroidA) > 0 {
		caption += " The grey lines meet at the version's own centre. " +
			"The cross is the centre of the shared nodes, under their common weights."
	}
	var wholes, closeUps []panel
	var remarks [2]string
	for side, e := range p.sides {
		keys := p.sideCastKeys(side)
		if len(p.Detail.CentroidA) > 0 {
			keys = append(keys, key{text: "shared centre", look: centroidLook()})
		}
		m := p.nodeMap(side)
		panels := m.panels(p.names[side], p.distance, keys)
		wholes, closeUps = append(wholes, panels[0]), append(closeUps, panels[1:]...)
		remarks[side] = m.remark()
		if e.LogScale != 0 {
			caption += fmt.Sprintf(" The coordinates of %s are in units of exp(%.6g).", p.names[side], e.LogScale/2)
		}
	}
	caption += remarks[0]
	if remarks[1] != remarks[0] {
		caption += remarks[1]
	}
	return p.figure("maps", "Maps", caption+p.leadingOnly(), mapHeight, append(wholes, closeUps...)...)
}
