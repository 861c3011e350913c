// Package corpus derives what holds for many comparisons together: the tree
// and the map of the versions, how alike two distances rank the pairs, and
// p-values adjusted for the number of tests.
package corpus

import (
	"math"
	"slices"
	"sync"

	"rvf/framework/result"
)

// neighbourCount is how many nearest versions are listed for each.
const neighbourCount = 5

// entry is a comparison whose RV is defined. Its versions a < b are numbered in the order of Result.Networks.
type entry struct {
	a, b int32
	rv   float64
}

// series holds the comparisons under one distance.
type series struct {
	label   string
	entries []entry
	tests   []*result.Relational
}

// Complete fills the corpora, the rankings and every adjusted p-value from the
// comparisons, whatever their order. Ties follow the order of r.Networks.
func Complete(r *result.Result) {
	names, all := collect(r)
	r.Corpora = nil
	for _, s := range all {
		adjust(s.tests)
		if members := fullyCompared(len(names), s.entries); len(members) >= 3 {
			r.Corpora = append(r.Corpora, describe(s.label, newTable(names, members, s.entries)))
		}
	}
	r.Rankings = rankings(all)
}

// collect groups the comparisons by distance, and clears their adjusted p-values.
func collect(r *result.Result) (names []string, all []*series) {
	numbers := make(map[string]int32, len(r.Networks))
	number := func(name string) int32 {
		i, known := numbers[name]
		if !known {
			i = int32(len(names))
			numbers[name], names = i, append(names, name)
		}
		return i
	}
	for i := range r.Networks {
		number(r.Networks[i].Name)
	}
	byLabel := map[string]*series{}
	seriesOf := func(label string) *series {
		if byLabel[label] == nil {
			byLabel[label] = &series{label: label, entries: make([]entry, 0, len(r.Comparisons)/max(1, len(r.Distances)))}
			all = append(all, byLabel[label])
		}
		return byLabel[label]
	}
	for _, d := range r.Distances {
		seriesOf(d.Label)
	}
	var s *series
	var a int32
	for i := range r.Comparisons {
		c := &r.Comparisons[i]
		if i == 0 || c.Label != s.label || c.A != names[a] {
			s, a = seriesOf(c.Label), number(c.A)
		}
		if c.RV.Defined() {
			b := number(c.B)
			s.entries = append(s.entries, entry{min(a, b), max(a, b), float64(c.RV)})
		}
		c.Relational.PAdjusted = result.None()
		if c.Relational.P.Defined() {
			s.tests = append(s.tests, &c.Relational)
		}
	}
	return names, all
}

// fullyCompared returns versions that were all compared with each other. Where
// pairs have failed, it leaves out the version that lacks most, until none lacks any.
func fullyCompared(versions int, entries []entry) (members []int32) {
	partners := make([]int, versions)
	for _, e := range entries {
		partners[e.a]++
		partners[e.b]++
	}
	for v, count := range partners {
		if count > 0 {
			members = append(members, int32(v))
		}
	}
	if len(entries) < len(members) { // a chain or a star of pairs holds no triangle
		return nil
	}
	for len(members) > 0 {
		least := slices.MinFunc(members, func(u, v int32) int { return partners[u] - partners[v] })
		if partners[least] >= len(members)-1 {
			break
		}
		members = slices.DeleteFunc(members, func(v int32) bool { return v == least })
		for _, e := range entries {
			if e.a == least || e.b == least {
				partners[e.a]--
				partners[e.b]--
			}
		}
	}
	return members
}

// table is the full matrix of RV between versions.
type table struct {
	names []string
	rv    []float64
}

func newTable(names []string, members []int32, entries []entry) table {
	n := len(members)
	t := table{rv: make([]float64, n*n)}
	place := slices.Repeat([]int{-1}, len(names))
	for i, v := range members {
		place[v] = i
		t.names = append(t.names, names[v])
		t.rv[i*n+i] = 1
	}
	for _, e := range entries {
		if i, j := place[e.a], place[e.b]; i >= 0 && j >= 0 {
			t.rv[i*n+j], t.rv[j*n+i] = e.rv, e.rv
		}
	}
	return t
}

func (t table) row(i int) []float64 { return t.rv[i*len(t.names):][:len(t.names)] }

// squaredDistance is 2(1 − RV) = ‖K̂_A − K̂_B‖². Rounding can put an RV above 1.
func squaredDistance(rv float64) float64 { return max(0, 2*(1-rv)) }

func describe(label string, t table) result.Corpus {
	c := result.Corpus{Label: label}
	var points [][2]float64
	var mapping sync.WaitGroup
	mapping.Go(func() { points, c.Explained = t.plane() })
	distances := make([]float64, len(t.rv))
	for i, rv := range t.rv {
		distances[i] = math.Sqrt(squaredDistance(rv))
	}
	var leaves []int
	c.Tree, leaves = averageLinkage(len(t.names), distances)
	for _, v := range leaves {
		c.Networks = append(c.Networks, t.names[v])
		c.Neighbours = append(c.Neighbours, t.nearest(v))
	}
	mapping.Wait()
	for _, v := range leaves {
		c.Map = append(c.Map, points[v])
	}
	return c
}

// nearest lists the versions with the highest RV to version v.
func (t table) nearest(v int) []result.Neighbour {
	best := make([]result.Neighbour, 0, neighbourCount+1)
	for other, rv := range t.row(v) {
		at := len(best)
		for at > 0 && best[at-1].RV < rv {
			at--
		}
		if other != v && at < neighbourCount {
			best = slices.Insert(best, at, result.Neighbour{Network: t.names[other], RV: rv})
			best = best[:min(len(best), neighbourCount)]
		}
	}
	return best
}
