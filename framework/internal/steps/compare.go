package steps

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"

	"rvf/framework/core/rv"
	"rvf/framework/result"
)

type number = result.Number

// Pair is two versions under one distance.
type Pair struct{ A, B *Version }

// Comparer compares one pair after another, and reuses its memory.
type Comparer struct {
	// Permutations is the number of shuffles in the test of r; 0 skips the test.
	Permutations int
	Seed         uint64

	scratch rv.Scratch
}

var undefinedComparison = result.Undefined[result.Comparison]()

// Compare needs both versions held and embedded. The comparison has no intervals yet.
func (m *Comparer) Compare(p Pair, detail Detail) result.Comparison {
	a, b := p.A, p.B
	c := m.scratch.Compare(a.Held, b.Held)
	out := undefinedComparison
	out.A, out.B, out.Measure = a.Name(), b.Name(), a.Distance.Record.Measure
	out.Shared, out.OnlyA, out.OnlyB = c.Shared, a.Graph.Len()-c.Shared, b.Graph.Len()-c.Shared
	out.LeftOutOfA, out.LeftOutOfB = a.countLeftOut(b.IDs), b.countLeftOut(a.IDs)
	out.RV, out.Dissimilarity, out.RVCastOnly = number(c.RV), number(c.Dissimilarity), number(c.CastOnly)
	out.Z, out.RVH, out.Epsilon = number(c.Z), number(c.RVH), number(c.Epsilon)
	out.GammaA, out.GammaB = number(c.GammaA), number(c.GammaB)
	out.DeltaA, out.DeltaB = number(a.unit*c.DeltaA), number(b.unit*c.DeltaB)
	out.Terms = result.Terms{
		Adjusted:    number(c.Terms.Adjusted),
		Weights:     number(c.Terms.Weights),
		DispersionA: number(c.Terms.DispersionA),
		DispersionB: number(c.Terms.DispersionB),
		Centroid:    number(c.Terms.Centroid),
	}
	out.Relational.R, out.Undefined = number(c.R), c.Undefined

	var test rv.Test
	if m.Permutations > 0 && out.Relational.R.Defined() {
		// Each comparison has its own stream, whatever else the experiment holds.
		stream := randomStream("%d %q %q %q", m.Seed, min(out.A, out.B), max(out.A, out.B), out.Label)
		test = c.Test(m.Permutations, rand.New(stream))
		out.Relational.P, out.Relational.Permutations = number(test.P), m.Permutations
	}
	if detail != NoDetail {
		out.Detail = p.detail(c, detail)
		out.Detail.Draws = histogram(test.Draws)
	}
	return out
}

// randomStream returns a stream that depends on the formatted text alone.
func randomStream(format string, args ...any) rand.Source {
	return rand.NewChaCha8(sha256.Sum256(fmt.Appendf(nil, format, args...)))
}

// countLeftOut counts the nodes, among those with these sorted ids, that were left out of v.
func (v *Version) countLeftOut(ids []int32) (count int) {
	for _, id := range v.leftOut {
		if _, found := slices.BinarySearch(ids, id); found {
			count++
		}
	}
	return count
}

// Agree compares two held versions of one network, under two distances.
func (m *Comparer) Agree(first, second *Version) result.Agreement {
	c := m.scratch.Compare(first.Held, second.Held)
	return result.Agreement{
		Network: first.Name(),
		First:   first.Distance.Record.Label,
		Second:  second.Distance.Record.Label,
		RV:      number(c.RV),
		R:       number(c.R),
	}
}
