package corpus

import (
	"math"
	"math/rand/v2"
	"sync/atomic"

	"rvf/framework/linalg"
	"rvf/internal/parallel"
)

const (
	// drawsPerStream fixes which random stream each permutation uses, whatever the number of cores.
	drawsPerStream = 100
	// tiedShare is the gap below which two shares of the variation differ by rounding only.
	tiedShare = 1e-9
)

// Permanova is the analysis of variance of 2(1 − RV). With G the doubly centred table,
//
//	R² = tr((H₁ − H₀)G) / tr G
//	F  = [tr((H₁ − H₀)G) / (rank H₁ − rank H₀)] / [tr((I − H₁)G) / (V − rank H₁)]
//
// as adonis2 of R's vegan gives them with by = "margin". An undefined value is NaN.
type Permanova struct {
	RSquared, F float64

	// residual is E = (I − H₀)G(I − H₀), and total is its trace.
	residual linalg.Matrix
	total    float64
	// base is H₀, and effect is H₁ − H₀.
	base, effect *linalg.Symmetric
	// explained and unexplained are the two traces of F, as observed.
	explained, unexplained float64
}

// Permanova fits a design that has an effect and a residual degree of freedom.
func (t Table) Permanova(d Design) *Permanova {
	centred := t.residual(d.Base[:1])
	p := &Permanova{
		RSquared: math.NaN(), F: math.NaN(),
		residual: t.residual(d.Base), base: projector(t.n, d.Base), effect: projector(t.n, d.Effect),
	}
	var variation float64 // tr G
	for v := range t.n {
		variation += centred.At(v, v)
		p.total += p.residual.At(v, v)
	}
	noise := sameVersion * float64(t.n)
	if variation < noise {
		return p
	}
	p.explained, p.unexplained = p.traces(points(t.n), make([]float64, t.n))
	p.RSquared = min(1, p.explained/variation)
	if p.total >= noise {
		p.F = p.explained / float64(len(d.Effect)) / (p.unexplained / float64(d.ResidualDF()))
	}
	return p
}

// residual returns (I − H)·RV·(I − H), for the projector H on a basis.
func (t Table) residual(basis [][]float64) linalg.Matrix {
	half, whole := linalg.NewMatrix(t.n, t.n), linalg.NewMatrix(t.n, t.n)
	for v := range t.n {
		copy(half.Row(v), t.Row(v))
		removeSpan(half.Row(v), basis)
	}
	whole.Copy(half.T())
	for v := range t.n {
		removeSpan(whole.Row(v), basis)
	}
	return whole
}

// traces returns tr((H₁ − H₀)E*) and tr((I − H₁)E*), where E* has the rows and columns of E in the given order.
func (p *Permanova) traces(order []int, buffer []float64) (explained, unexplained float64) {
	var adjusted float64
	for i, v := range order {
		from, row := p.residual.Row(v), buffer[:i+1]
		for j, u := range order[:i+1] {
			row[j] = from[u]
		}
		row[i] /= 2 // the triangle counts twice, but its diagonal once
		explained += 2 * linalg.Dot(row, p.effect.Row(i))
		adjusted += 2 * linalg.Dot(row, p.base.Row(i))
	}
	return max(0, explained), max(0, p.total-adjusted-explained)
}

// P permutes the residuals E, after Freedman and Lane, within blocks that together hold each version once.
// It returns (1 + the number of draws with F* ≥ F) / (permutations + 1).
func (p *Permanova) P(blocks [][]int, permutations int, seed uint64) float64 {
	if math.IsNaN(p.F) || permutations == 0 {
		return math.NaN()
	}
	// F rises with this share, which stays finite where the fit is perfect.
	observed := p.explained / (p.explained + p.unexplained)
	var asLarge atomic.Int64
	parallel.For((permutations+drawsPerStream-1)/drawsPerStream, func(stream int) {
		random := rand.New(rand.NewPCG(seed, uint64(stream)))
		order, buffer := points(p.residual.Rows), make([]float64, p.residual.Rows)
		for range min(drawsPerStream, permutations-stream*drawsPerStream) {
			shuffleWithin(order, blocks, random)
			explained, unexplained := p.traces(order, buffer)
			if explained >= (observed-tiedShare)*(explained+unexplained) {
				asLarge.Add(1)
			}
		}
	})
	return float64(1+asLarge.Load()) / float64(permutations+1)
}

func shuffleWithin(order []int, blocks [][]int, random *rand.Rand) {
	for _, block := range blocks {
		random.Shuffle(len(block), func(i, j int) {
			order[block[i]], order[block[j]] = order[block[j]], order[block[i]]
		})
	}
}
