package study

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"rvf/framework/core/rv"
	"rvf/framework/internal/steps"
	"rvf/framework/result"
	"rvf/internal/parallel"
)

// leastMatch is the RV from which two parts count as a match. It is a convention, and no test.
const leastMatch = 0.5

// CompareParts compares each part of one version with each part of another, under the first
// distance that applies to all of them. Where none does, it returns the first one's error.
func CompareParts(ctx context.Context, a, b *Divided, distances []*steps.Distance) (result.PartComparison, error) {
	var firstErr error
	for _, d := range distances {
		table, err := compareExcerpts(ctx, a, b, d)
		if err == nil {
			return matchParts(a, b, d.Record.Measure, table), nil
		}
		firstErr = cmp.Or(firstErr, fmt.Errorf("under %s: %w", d.Record.Label, err))
	}
	return result.PartComparison{}, fmt.Errorf("the parts of %s and %s cannot be compared %w", a.name, b.name, firstErr)
}

// compareExcerpts returns a row of RVs for each part of a.
func compareExcerpts(ctx context.Context, a, b *Divided, d *steps.Distance) ([][]float64, error) {
	excerpts := slices.Concat(a.excerpts, b.excerpts)
	index := steps.NewIndex(excerpts)
	versions := make([]*steps.Version, len(excerpts))
	errs := make([]error, len(excerpts))
	for i, excerpt := range excerpts {
		if excerpt == nil {
			continue
		}
		version, err := steps.NewVersion(excerpt, d, index)
		if err != nil {
			return nil, err
		}
		defer version.Release()
		versions[i] = version
	}
	parallel.For(len(versions), func(i int) {
		if versions[i] == nil {
			return
		}
		k, err := d.Kernel(ctx, versions[i].Graph)
		if err != nil {
			errs[i] = fmt.Errorf("%s: %w", versions[i].Name(), err)
			return
		}
		versions[i].Hold(k)
	})
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	table := make([][]float64, a.Len())
	parallel.For(len(table), func(i int) {
		var scratch rv.Scratch
		table[i] = make([]float64, b.Len())
		for j, other := range versions[a.Len():] {
			if versions[i] != nil && other != nil && ctx.Err() == nil {
				table[i][j] = scratch.Compare(versions[i].Held, other.Held).RV
			}
		}
	})
	return table, ctx.Err()
}

func matchParts(a, b *Divided, measure result.Measure, table [][]float64) result.PartComparison {
	c := result.PartComparison{
		A: a.name, B: b.name, Measure: measure, RV: table, LeastMatch: leastMatch,
		PartsA: slices.Clone(a.parts), PartsB: slices.Clone(b.parts),
	}
	for i := range c.PartsA {
		findMatch(c.PartsA, i, c.PartsB, slices.Clone(table[i]))
	}
	column := make([]float64, len(table))
	for j := range c.PartsB {
		for i, row := range table {
			column[i] = row[j]
		}
		findMatch(c.PartsB, j, c.PartsA, column)
	}
	return c
}

// findMatch gives part i the other version's part with the highest of the RVs, which it overwrites.
func findMatch(parts []result.Part, i int, others []result.Part, rvs []float64) {
	part := &parts[i]
	for k, other := range others {
		// Two leads alone resemble every part that they lead.
		if part.Nodes >= fewestPartNodes && other.Nodes < fewestPartNodes {
			rvs[k] = 0
		}
	}
	highest := floats.Max(rvs)
	if highest == 0 {
		part.Best = -1
		return
	}
	// Scenes with one cast tie. The one that lies about as far into the story wins.
	const rounding = 1e-9
	place := (2*i + 1) * len(others) / (2 * len(parts))
	gap := func(k int) int { return max(k-place, place-k) }
	part.Best, part.Matched = floats.MaxIdx(rvs), highest >= leastMatch
	for k, value := range rvs {
		if value > highest-rounding && gap(k) < gap(part.Best) {
			part.Best = k
		}
	}
}
