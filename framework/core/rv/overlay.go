package rv

import (
	"math"

	"rvf/framework/linalg"
)

// Placement is the similarity x ↦ (x − Origin)·Matrix of a map's first two axes.
type Placement struct {
	Origin [2]float64
	Matrix [2][2]float64
}

// Centroids returns the compromise centroid Σ h x on each version's map.
func (c *Comparison) Centroids(a, b [][]float64) (onA, onB []float64) {
	return c.a.centroid(a, c.h), c.b.centroid(b, c.h)
}

func (s *side) centroid(coordinates [][]float64, h []float64) []float64 {
	centroid := make([]float64, len(coordinates[0]))
	for k, i := range s.nodes {
		linalg.Axpy(h[k], coordinates[i], centroid)
	}
	return centroid
}

// Overlay lays two maps on one plane. Each is centred on the compromise
// centroid and scaled so that its shared nodes have a mean squared radius of 1;
// B is then turned, and mirrored if that fits better, by Procrustes with weights h.
// It fails where the shared nodes lie at one point of a map.
func (c *Comparison) Overlay(a, b [][]float64) (placeA, placeB Placement, ok bool) {
	pointsA, originA, scaleA := c.a.plane(a, c.h)
	pointsB, originB, scaleB := c.b.plane(b, c.h)
	if scaleA == 0 || scaleB == 0 {
		return placeA, placeB, false
	}
	var m [2][2]float64 // Σ h y xᵀ
	for k, h := range c.h {
		for i := range m {
			linalg.Axpy(h*pointsB[k][i], pointsA[k][:], m[i][:])
		}
	}
	// The orthogonal Q that maximises tr(QᵀM) is a rotation if det M ≥ 0.
	mirror := math.Copysign(1, m[0][0]*m[1][1]-m[0][1]*m[1][0])
	sin, cos := math.Sincos(math.Atan2(m[0][1]-mirror*m[1][0], m[0][0]+mirror*m[1][1]))
	sin, cos = scaleB*sin, scaleB*cos
	return Placement{originA, [2][2]float64{{scaleA, 0}, {0, scaleA}}},
		Placement{originB, [2][2]float64{{cos, sin}, {-mirror * sin, mirror * cos}}}, true
}

// plane returns the shared nodes' centred points, and the scale that gives them radius 1, or 0.
func (s *side) plane(coordinates [][]float64, h []float64) (points [][2]float64, origin [2]float64, scale float64) {
	copy(origin[:], s.centroid(coordinates, h))
	points = make([][2]float64, len(h))
	var inertia, whole float64
	for k, i := range s.nodes {
		copy(points[k][:], coordinates[i])
		linalg.Axpy(-1, origin[:], points[k][:])
		inertia += h[k] * linalg.Dot(points[k][:], points[k][:])
	}
	for i, f := range s.Weights {
		whole += f * coordinates[i][0] * coordinates[i][0]
	}
	if inertia <= resolution*resolution*whole {
		return nil, origin, 0
	}
	return points, origin, 1 / math.Sqrt(inertia)
}
