package diffusive

import (
	"math"

	"rvf/framework/core/eigen"
	"rvf/framework/linalg"
)

const (
	// From this size on, finding the spectrum's ends costs less than the products that it saves.
	narrowFrom = 500
	// After endPasses, Lanczos has each end to a few hundredths of the spectrum's
	// width. endMargin of that width is added, and the residual too.
	endPasses, endMargin = 8, 0.1
)

// denseDecay returns k, for which exp(−fraction·tL) − √f √fᵀ = exp(logScale)·(k − stationary·√f √fᵀ).
// But for its stationary 0, a dense network's spectrum is far narrower than
// Gershgorin's bound, and a narrower one needs a lower degree.
func (l *generator) denseDecay(fraction float64) (k *linalg.Symmetric, logScale, stationary float64) {
	x, n := l.dense(), l.Len()
	if n < narrowFrom {
		return densePolynomial(x, decay(fraction*l.ceiling)), 0, 1
	}
	// The stationary eigenvalue of X moves from 1 to the mean of the others.
	mean := (x.Trace() - 1) / float64(n-1)
	x.AddOuter(mean-1, l.roots)
	low, high := -spectrumEnd(x, -1), spectrumEnd(x, 1)
	margin := endMargin*(high-low) + 1e-3
	low, high = max(low-margin, -1), min(high+margin, 1)
	x.AddIdentity(-(high + low) / 2)
	x.Scale(2 / (high - low))
	rate := fraction * l.ceiling / 2 // exp(−fraction·tL) = exp(rate·(X − I))
	return densePolynomial(x, decay(rate*(high-low))), rate * (high - 1), math.Exp(rate * (mean - high))
}

// spectrumEnd returns the largest eigenvalue of sign·x, plus its residual.
func spectrumEnd(x *linalg.Symmetric, sign float64) float64 {
	top := eigen.Leading(func(dst, block linalg.Matrix) {
		x.Mul(dst, block)
		dst.Scale(sign)
	}, x.Len(), 1, endPasses)
	return top.Values[0] + top.Residuals[0]
}
