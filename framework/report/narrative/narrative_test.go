package narrative

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"rvf/framework/result"
	"rvf/internal/english"
)

func TestRelationsClaimNoMoreThanTheTestShows(t *testing.T) {
	none := result.None()
	for _, c := range []struct {
		r, p, adjusted result.Number
		permutations   int
		want           string
	}{
		{0.6, 0.001, none, 999, "agree more than chance would explain (r = 0.600, p = 0.001)"},
		{0.2, 0.03, 0.09, 999, "adjusted p = 0.090). That does not show that the versions are unrelated"},
		{0.9, 0.4, 0.4, 999, "p = 0.400). That does not show"},
		{0.9, 0.1, 0.1, 9, "With 9 permutations the test cannot reach"},
		{0.9, none, none, 0, "a correlation of r = 0.900."},
		{none, none, none, 0, "has no value"},
	} {
		pair := result.Undefined[result.Comparison]()
		test := &pair.Relational
		test.R, test.P, test.PAdjusted, test.Permutations = c.r, c.p, c.adjusted, c.permutations
		if got := relations(&pair); !strings.Contains(got, c.want) {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

func TestFormats(t *testing.T) {
	for _, c := range [][2]string{
		{Decimal(-0.0001), "0.000"},
		{Decimal(result.None()), "–"},
		{Decimal(-0.25), "-0.250"},
		{Probability(1e-5), "0.000010"},
		{Probability(0.0499), "0.050"},
		{Range(result.Interval{0.801, 0.899}), "0.80 to 0.90"},
		{Range(result.Interval{0.801, 0.804}), "0.801 to 0.804"},
		{Range(result.Interval{0.002, 0.2}), "0.002 to 0.200"},
		{Percent(0.123), "12%"},
		{Percent(0.0123), "1.2%"},
		{Percent(1e-7), "<0.01%"},
		{english.Count(1, "node"), "1 node"},
		{english.Count(1_002_003, "pair"), "1,002,003 pairs"},
		{english.Some([]string{"a", "b", "c"}, 3, 3), "a, b and c"},
		{english.Some([]string{"a", "b", "c"}, 4, 3), "a, b and 2 others"},
		{english.Printable("a\nb\x1b[0m\u202e"), "a b\ufffd[0m\ufffd"},
		{Shorten("a-long-name-season-1", 9), "a-lo…on-1"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestExtremesAndMedianAgreeWithASort(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		all := make([]*result.Comparison, 1+random.IntN(40))
		for i := range all {
			all[i] = &result.Comparison{RV: result.Number(random.IntN(12))}
		}
		k := 1 + random.IntN(6)
		want := slices.Clone(all)
		slices.SortStableFunc(want, func(a, b comparison) int { return cmp.Compare(b.RV, a.RV) })
		if got, median := Median(all, RV), (want[len(all)/2].RV+want[(len(all)-1)/2].RV)/2; got != median {
			t.Fatalf("the median of %d is %v, not %v", len(all), median, got)
		}
		if len(want) > 2*k {
			want = slices.Delete(want, k, len(want)-k)
		}
		if got := Extremes(all, k); !slices.Equal(got, want) {
			t.Fatalf("%d of %d: the order differs from a stable sort", k, len(all))
		}
	}
}

func TestFileNamesAreSafeAndDistinct(t *testing.T) {
	taken := FileNames{}
	var got []string
	for _, name := range []string{"../<b>", "b", "B", "李白", "%%"} {
		got = append(got, taken.Stem(name, "t=0.5"))
	}
	want := []string{"b_t-0-5", "b_t-0-5_2", "B_t-0-5_3", "李白_t-0-5", "x_t-0-5"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	long := strings.Repeat("𠀀", 300)
	if stem := taken.Stem(long, long, long, "permutations"); len(stem) > 240 {
		t.Errorf("a name of %d bytes", len(stem))
	}
}

func TestARareWarningIsNotCrowdedOut(t *testing.T) {
	notices := append(slices.Repeat([]result.Notice{{Kind: "common"}}, 50), result.Notice{Kind: "rare"})
	if got := Varied(notices, 3); len(got) != 3 || got[2].Kind != "rare" {
		t.Errorf("got %v", got)
	}
}
