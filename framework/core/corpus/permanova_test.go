package corpus

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func tableOf(n int, rv func(i, j int) float64) Table {
	var members []int32
	var pairs []Pair
	for j := range n {
		members = append(members, int32(j))
		for i := range j {
			pairs = append(pairs, Pair{int32(i), int32(j), rv(i, j)})
		}
	}
	table, _ := NewTable(members, pairs)
	return table
}

// In R 4.2.2 with vegan 2.6-4:
//
//	x <- outer(1:12, 1:5, function(i, j) (i * i * j + 3 * j * j + i) %% 11 + 1)
//	group <- rep(c("a", "b"), 6); x[group == "b", 1] <- x[group == "b", 1] + 2
//	age <- c(31, 45, 22, 60, 38, 41, 27, 55, 49, 33, 64, 29)
//	site <- rep(c("n", "s", "w"), each = 4); family <- factor(rep(1:6, each = 2))
//	d <- dist(x / sqrt(rowSums(x^2))); set.seed(1)
//	adonis2(d ~ group, by = "margin", permutations = 49999)
//	adonis2(d ~ age + site + group, by = "margin", permutations = 49999)
//	adonis2(d ~ group, by = "margin", permutations = how(blocks = family))
//	adonis2(d ~ age + group, by = "margin", permutations = how(blocks = family))
//
// With other traits in the model, adonis2 permutes the raw distances and not their residuals. Those p come from
//
//	anova(dbrda(d ~ group + Condition(age + site)), permutations = 49999)
//	anova(dbrda(d ~ group + Condition(age)), permutations = how(blocks = family))
//
// and likewise for age and site. Within families all 64 permutations are enumerated, so that p is exact.
func TestPermanovaAgainstVegan(t *testing.T) {
	var x [12][5]float64
	for i := 1; i <= 12; i++ {
		for j := 1; j <= 5; j++ {
			x[i-1][j-1] = float64((i*i*j+3*j*j+i)%11 + 1)
		}
		x[i-1][0] += float64(2 * (1 - i%2))
	}
	table := tableOf(12, func(i, j int) float64 {
		return floats.Dot(x[i][:], x[j][:]) / floats.Norm(x[i][:], 2) / floats.Norm(x[j][:], 2)
	})
	chunks := func(size int) [][]int { return slices.Collect(slices.Chunk(points(12), size)) }
	group := Indicators(12, [][]int{{0, 2, 4, 6, 8, 10}, {1, 3, 5, 7, 9, 11}})
	age := [][]float64{{31, 45, 22, 60, 38, 41, 27, 55, 49, 33, 64, 29}}
	site, free, family := Indicators(12, chunks(4)), chunks(12), chunks(2)
	for name, c := range map[string]struct {
		by, adjust     [][]float64
		blocks         [][]int
		df, residualDF int
		rSquared, f, p float64
	}{
		"group":     {group, nil, free, 1, 10, 0.168875674112396, 2.03189425278877, 0.104},
		"age":       {age, slices.Concat(site, group), free, 1, 7, 0.1481592385207615, 1.733778997218444, 0.16616},
		"site":      {site, slices.Concat(age, group), free, 2, 7, 0.0938005149699819, 0.548833013745679, 0.81698},
		"adjusted":  {group, slices.Concat(age, site), free, 1, 7, 0.1440687672651639, 1.685911761786568, 0.1872},
		"within":    {group, nil, family, 1, 10, 0.168875674112396, 2.03189425278877, 0.1875},
		"age, both": {age, group, family, 1, 9, 0.139142225312298, 1.80970002947990, 0.1875},
		"both":      {group, age, family, 1, 9, 0.144610221858762, 1.88081743103878, 0.0625},
	} {
		design := NewDesign(12, c.adjust, c.by)
		if len(design.Effect) != c.df || design.ResidualDF() != c.residualDF {
			t.Errorf("%s: %d and %d degrees of freedom", name, len(design.Effect), design.ResidualDF())
		}
		fit := table.Permanova(design)
		near(t, name+": R²", fit.RSquared, c.rSquared)
		near(t, name+": F", fit.F, c.f)
		// Both values have a standard error of under 0.002.
		if p := fit.P(c.blocks, 49999, 1); math.Abs(p-c.p) > 0.007 {
			t.Errorf("%s: p is %v, want %v", name, p, c.p)
		}
	}
}

func TestPermanovaWithoutVariationLeft(t *testing.T) {
	design := NewDesign(8, nil, Indicators(8, [][]int{{0, 2, 4, 6}, {1, 3, 5, 7}}))
	same := tableOf(8, func(int, int) float64 { return 1 }).Permanova(design)
	if p := same.P([][]int{points(8)}, 99, 1); !math.IsNaN(same.RSquared) || !math.IsNaN(p) {
		t.Errorf("identical versions have R² %v and p %v", same.RSquared, p)
	}
	// Of the 70 ways to form two groups of 4, two separate them perfectly.
	apart := tableOf(8, func(i, j int) float64 { return 1 - 0.5*float64((i+j)%2) }).Permanova(design)
	near(t, "R² of a perfect fit", apart.RSquared, 1)
	if p := apart.P([][]int{points(8)}, 9999, 1); !(math.Abs(p-2.0/70) < 0.006) {
		t.Errorf("a perfect fit has p %v", p)
	}
}

func TestAQuantityFarFromZeroKeepsItsDigits(t *testing.T) {
	small, large := []float64{1, 2, 4, 7, 3}, []float64{1e12 + 1, 1e12 + 2, 1e12 + 4, 1e12 + 7, 1e12 + 3}
	got, want := NewDesign(5, nil, [][]float64{large}), NewDesign(5, nil, [][]float64{small})
	if len(got.Effect) != 1 || !floats.EqualApprox(got.Effect[0], want.Effect[0], 1e-12) {
		t.Errorf("got %v, want %v", got.Effect, want.Effect)
	}
}

func BenchmarkPermanovaOf800Versions(b *testing.B) {
	table := tableOf(800, func(i, j int) float64 { return 1 / float64(2+j-i) })
	fit := table.Permanova(NewDesign(800, nil, Indicators(800, [][]int{points(400)})))
	for b.Loop() {
		fit.P([][]int{points(800)}, 9999, 1)
	}
}
