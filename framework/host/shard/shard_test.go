package shard

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"rvf/framework/result"
)

func pairsWhere(networks int, keep func(a, b int) bool) (pairs []Pair) {
	for a := range networks {
		for b := a + 1; b < networks; b++ {
			if keep(a, b) {
				pairs = append(pairs, Pair{a, b})
			}
		}
	}
	return pairs
}

func all(int, int) bool { return true }

func touched(pairs []Pair) int {
	networks := map[int]bool{}
	for _, p := range pairs {
		networks[p.A], networks[p.B] = true, true
	}
	return len(networks)
}

func TestShardsAreBalancedCompleteAndCompact(t *testing.T) {
	run := func(pairs int) int { return pairs + 1 }
	for _, networks := range []int{1, 2, 3, 7, 24, 90} {
		for mode, c := range map[string]struct {
			keep func(a, b int) bool
			most func(pairs int) int // networks touched
		}{
			"all":         {all, func(pairs int) int { return int(2.5*math.Sqrt(float64(pairs))) + 2 }},
			"consecutive": {func(a, b int) bool { return b == a+1 }, run},
			"against":     {func(a, b int) bool { return a == networks/3 || b == networks/3 }, run},
		} {
			pairs := pairsWhere(networks, c.keep)
			for _, count := range []int{1, 2, 3, 4, 5, 7, 10, 16, 33, 60} {
				var joined []Pair
				for index := 1; index <= count; index++ {
					own := Assign(networks, pairs, result.Shard{Index: index, Count: count})
					extra := len(own) - len(pairs)/count
					if extra < 0 || extra > 1 || !slices.IsSortedFunc(own, byRow) || touched(own) > c.most(len(own)) {
						t.Errorf("%s of %d, shard %d/%d: %d pairs touch %d networks",
							mode, networks, index, count, len(own), touched(own))
					}
					joined = append(joined, own...)
				}
				slices.SortFunc(joined, byRow)
				if !slices.Equal(joined, pairs) {
					t.Errorf("%s of %d: %d shards do not hold each pair once", mode, networks, count)
				}
			}
		}
	}
}

func TestParse(t *testing.T) {
	if s, err := Parse("02 / 8"); err != nil || s.Index != 2 || s.Count != 8 {
		t.Errorf("got %v, %v", s, err)
	}
	for _, text := range []string{
		"", "2", "0/3", "4/3", "-1/3", "1/0", "1/2/3", "1.5/3", "a/b", "1/1000001", "1/99999999999999999999",
	} {
		if _, err := Parse(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("1/1")
	f.Add("+3/ 1000000")
	pairs := pairsWhere(5, all)
	f.Fuzz(func(t *testing.T, text string) {
		if s, err := Parse(text); err == nil && len(Assign(5, pairs, *s)) > len(pairs)/s.Count+1 {
			t.Errorf("%q gets too many pairs", text)
		}
	})
}

// BenchmarkAssign also reports how many of 1,000 networks a shard touches.
func BenchmarkAssign(b *testing.B) {
	pairs := pairsWhere(1000, all)
	for _, count := range []int{4, 16, 100} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			var most int
			for i := 0; b.Loop(); i++ {
				most = max(most, touched(Assign(1000, pairs, result.Shard{Index: i%count + 1, Count: count})))
			}
			b.ReportMetric(float64(most), "networks")
		})
	}
}
