package linalg

// instructionSets has NEON, which every arm64 processor has.
func instructionSets() []instructionSet {
	neon := instructionSet{
		name: "neon", lanes: 4, gemmRows: 4, bandRows: 2,
		gemm:    []gemmKernel{gemm4NEON, gemm8NEON, gemm12NEON},
		band:    bandNEON,
		combine: combineNEON,
		gather:  gatherNEON,
		axpy:    axpyAnyLength,
		dot:     dotAnyLength,
		dotAxpy: dotAxpyAnyLength,
		moments: momentsAnyLength,
	}
	return []instructionSet{neon, portable()}
}

// The routines of vector_arm64.s. vector_portable.go says in plain Go what each does.

//go:noescape
func gemm4NEON(depth int, alpha float64, a []float64, rowStride, colStride int, b, c []float64, cStride, ahead int)

//go:noescape
func gemm8NEON(depth int, alpha float64, a []float64, rowStride, colStride int, b, c []float64, cStride, ahead int)

//go:noescape
func gemm12NEON(depth int, alpha float64, a []float64, rowStride, colStride int, b, c []float64, cStride, ahead int)

//go:noescape
func bandNEON(cols int, a []float64, rowStride int, xBand, yBand, x, y []float64)

//go:noescape
func combineNEON(dst []float64, beta float64, x []float64, rows []int32, weights []float64)

//go:noescape
func gatherNEON(dst, x []float64, stride int, rows []int32, weights []float64, ahead []int32)

// These three take whole groups of eight entries, and leave the rest.

//go:noescape
func axpyNEON(alpha float64, x, y []float64)

//go:noescape
func dotNEON(x, y []float64) float64

//go:noescape
func momentsNEON(w, a, b, u, v []float64, u0, v0 float64) (aa, ab, bb float64)

// grouped is how many of n entries are in whole groups.
func grouped(n int) int { return n &^ 7 }

func axpyAnyLength(alpha float64, x, y []float64) {
	axpyNEON(alpha, x, y)
	for i := grouped(len(x)); i < len(x); i++ {
		y[i] += alpha * x[i]
	}
}

func dotAnyLength(x, y []float64) float64 {
	sum := dotNEON(x, y)
	for i := grouped(len(x)); i < len(x); i++ {
		sum += x[i] * y[i]
	}
	return sum
}

func dotAxpyAnyLength(row, x []float64, alpha float64, y []float64) float64 {
	axpyAnyLength(alpha, row, y)
	return dotAnyLength(row, x)
}

func momentsAnyLength(w, a, b, u, v []float64, u0, v0 float64) (aa, ab, bb float64) {
	aa, ab, bb = momentsNEON(w, a, b, u, v, u0, v0)
	n := grouped(len(w))
	restAA, restAB, restBB := momentsPortable(w[n:], a[n:], b[n:], u[n:], v[n:], u0, v0)
	return aa + restAA, ab + restAB, bb + restBB
}
