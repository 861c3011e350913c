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
		test result.Relational
		want string
	}{
		{result.Relational{R: 0.6, P: 0.001, PAdjusted: none, Permutations: 999}, "agree more than chance would explain (r = 0.600, p = 0.001)"},
		{result.Relational{R: 0.2, P: 0.03, PAdjusted: 0.09, Permutations: 999}, "adjusted p = 0.090). That does not show that the versions are unrelated"},
		{result.Relational{R: 0.9, P: 0.4, PAdjusted: 0.4, Permutations: 999}, "p = 0.400). That does not show"},
		{result.Relational{R: 0.9, P: 0.1, PAdjusted: 0.1, Permutations: 9}, "With 9 permutations the test cannot reach"},
		{result.Relational{R: 0.9, P: none, PAdjusted: none}, "a correlation of r = 0.900."},
		{result.Relational{R: none, P: none, PAdjusted: none}, "has no value"},
	} {
		if got := relations(&result.Comparison{Relational: c.test}); !strings.Contains(got, c.want) {
			t.Errorf("%+v: %q lacks %q", c.test, got, c.want)
		}
	}
}

func TestFormats(t *testing.T) {
	for got, want := range map[string]string{
		Decimal(-0.0001): "0.000", Decimal(result.None()): "–", Decimal(-0.25): "-0.250",
		Probability(1e-5): "0.000010", Probability(0.0499): "0.050",
		english.Percent(0.123): "12%", english.Percent(0.0123): "1.2%", english.Percent(1e-7): "<0.01%",
		english.Count(1, "node"): "1 node", english.Count(1_002_003, "pair"): "1,002,003 pairs",
		Shorten("a-long-name-season-1", 9): "a-lo…on-1", english.Printable("a\nb\x1b[0m\u202e"): "a b\ufffd[0m\ufffd",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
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
		want := slices.SortedStableFunc(slices.Values(all), func(a, b *result.Comparison) int { return cmp.Compare(b.RV, a.RV) })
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
	if want := []string{"b_t-0-5", "b_t-0-5_2", "B_t-0-5_3", "李白_t-0-5", "x_t-0-5"}; !slices.Equal(got, want) {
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
