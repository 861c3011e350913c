package linalg

//go:generate go run -C ../../tools/asm . -pkg linalg -out ../../framework/linalg/generated_amd64.s -stubs ../../framework/linalg/generated_amd64.go

const (
	// BlockWidth is the number of vectors that one pass over a Symmetric
	// multiplies: a cache line, for about the price of a single vector.
	BlockWidth = 8
	// StripWidth is the number of columns that a Sparse multiplies at once.
	StripWidth = 32
)

type gemmKernel func(
	depth int, alpha float64, a []float64, rowStride, colStride int, b, c []float64, cStride, ahead int,
)

// instructionSet holds the routines that exist as vector code. They check no bounds.
type instructionSet struct {
	name string
	// gemm[i] updates gemmRows × (i+1)·lanes entries.
	gemm                      []gemmKernel
	lanes, gemmRows, bandRows int
	band                      func(cols int, a []float64, rowStride int, xBand, yBand, x, y []float64)
	combine                   func(dst []float64, beta float64, x []float64, rows []int32, weights []float64)
	gather                    func(dst, x []float64, stride int, rows []int32, weights []float64, ahead []int32)
	axpy                      func(alpha float64, x, y []float64)
	dot                       func(x, y []float64) float64
	dotAxpy                   func(row, x []float64, alpha float64, y []float64) float64
	moments                   func(w, a, b, u, v []float64, u0, v0 float64) (aa, ab, bb float64)
}

// simd is the best that this processor has. GODEBUG=cpu.avx512f=off and cpu.avx2=off lower it.
var simd = instructionSets()[0]

// InstructionSet names the vector code in use. Rounding differs from one to another.
func InstructionSet() string { return simd.name }

// Axpy adds alpha·x to the first len(x) entries of y.
func Axpy(alpha float64, x, y []float64) { simd.axpy(alpha, x, y[:len(x)]) }

// Dot returns the scalar product of x and the first len(x) entries of y.
func Dot(x, y []float64) float64 { return simd.dot(x, y[:len(x)]) }

// DotAxpy returns Dot(row, x) and does Axpy(alpha, row, y): what a row of a
// triangle and its mirror image give to a product. It rewrites y in whole
// vectors, which the next call can load at once, so y needs Padded(len(row)) entries.
func DotAxpy(row, x []float64, alpha float64, y []float64) float64 {
	return simd.dotAxpy(row, x[:len(row)], alpha, y[:Padded(len(row))])
}

// Moments returns Σ w x², Σ w x y and Σ w y² over len(w) entries, for
// x = a − u − u0 and y = b − v − v0: one row of two doubly centred matrices.
func Moments(w, a, b, u, v []float64, u0, v0 float64) (xx, xy, yy float64) {
	n := len(w)
	return simd.moments(w, a[:n], b[:n], u[:n], v[:n], u0, v0)
}
