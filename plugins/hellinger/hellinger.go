// Package hellinger is the distance between the company that two nodes keep.
// With s_i = c_i• + c_•i and a = self, node i has the coordinates (√out_i, √in_i):
//
//	out_ik = (a/2) δ_ik + (1 − a) c_ik / s_i
//	in_ik  = (a/2) δ_ik + (1 − a) c_ki / s_i
//
// In an undirected network the two halves are equal, so one is left out and the other doubled.
package hellinger

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/linalg"
	"rvf/framework/sdk"
)

// Plugin is the Hellinger distance.
type Plugin struct{}

// Info implements sdk.Plugin.
func (Plugin) Info() sdk.Info {
	return sdk.Info{
		Name:    "hellinger",
		Version: sdk.Version,
		Summary: "How different the company is that two nodes keep",
		Options: []sdk.Option{{
			Name: "self", Type: sdk.Number, Default: 0.3, Fraction: true,
			Help: "how much a node counts in its own company, from 0 to less than 1",
		}},
		Needs:      sdk.Needs{Direction: true},
		Concurrent: true,
	}
}

// Memory implements sdk.Estimator. Each edge gives two coordinates, and each node at most two.
func (Plugin) Memory(g *sdk.Graph, _ sdk.Options) int64 {
	return linalg.SparseBytes(g.Len(), 2*len(g.Edges)+2*g.Len())
}

// Extract returns sparse coordinates.
func (Plugin) Extract(_ context.Context, g *sdk.Graph, options sdk.Options) (sdk.Geometry, error) {
	self := options.Float("self")
	strengths := g.Strengths()
	return sdk.Geometry{
		Form:        sdk.Coordinates,
		Matrix:      coordinates(g, strengths, self),
		CastWeights: castWeights(strengths, self),
	}, nil
}

func coordinates(g *sdk.Graph, strengths []float64, self float64) *linalg.Sparse {
	n := int32(g.Len())
	// The columns of "in" start at inward, and each half has this part of a node's company.
	inward, part := int32(0), 1.0
	if g.Directed {
		inward, part = n, 0.5
	}
	own := make([]float64, n)
	for i, strength := range strengths {
		own[i] = selfOf(strength, self)
	}
	share := func(node int32, e sdk.Edge) float64 { return (1 - self) * (e.Weight / strengths[node]) }
	for _, e := range g.Edges {
		if e.From == e.To {
			own[e.From] += share(e.From, e)
		}
	}
	x := linalg.CollectSparse(int(n), int(inward+n), func(add func(row, column int32, value float64)) {
		for i := range n {
			add(i, i, own[i])
			if g.Directed {
				add(i, inward+i, own[i])
			}
		}
		for _, e := range g.Edges {
			if e.From != e.To {
				add(e.From, e.To, share(e.From, e))
				add(e.To, inward+e.From, share(e.To, e))
			}
		}
	})
	_, values := x.Entries()
	for k, value := range values {
		values[k] = math.Sqrt(part * value)
	}
	return x
}

// selfOf returns a node's a. A node without edges is its own only company.
func selfOf(strength, self float64) float64 {
	if strength == 0 {
		return 1
	}
	return self
}

// castWeights returns a multiple of w, where 1/w = (√(a + (1 − a)p) − √((1 − a)p))² for a node
// with the share p of the strength. Where a = 0 the limit is a single point, which has no RV.
func castWeights(strengths []float64, self float64) []float64 {
	if self == 0 {
		return nil
	}
	total, w := floats.Sum(strengths), make([]float64, len(strengths))
	for i, strength := range strengths {
		a := selfOf(strength, self)
		others := (1 - a) * (strength / total)
		root := (math.Sqrt(a+others) + math.Sqrt(others)) * (self / a)
		w[i] = root * root
	}
	return w
}
