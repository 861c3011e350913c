package linalg

import (
	"os"
	"runtime/debug"
	"sync"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/gonum"
)

// ballast is never touched, so it takes no memory; it keeps small heaps from
// being collected too often.
var ballast []byte

// Install prepares a process for large matrices. It makes gonum multiply with
// this package's vector code, and lets garbage grow to 16 MiB plus a tenth of
// the heap, where Go's default would double a heap of matrices.
var Install = sync.OnceFunc(func() {
	blas64.Use(fastBLAS{})
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(-1)
		ballast = make([]byte, 160<<20)
		debug.SetGCPercent(10)
	}
})

// fastBLAS replaces the routine in which gonum's products and factorisations spend their time.
type fastBLAS struct{ gonum.Implementation }

func (fastBLAS) Dgemm(tA, tB blas.Transpose, m, n, k int, alpha float64, a []float64, lda int, b []float64, ldb int, beta float64, c []float64, ldc int) {
	if m == 0 || n == 0 {
		return
	}
	operand := func(t blas.Transpose, rows, cols, stride int, data []float64) Matrix {
		if t == blas.NoTrans {
			return View(rows, cols, stride, data)
		}
		return View(cols, rows, stride, data).T()
	}
	sum := View(m, n, ldc, c)
	sum.Scale(beta)
	sum.AddProduct(alpha, operand(tA, m, k, lda, a), operand(tB, k, n, ldb, b))
}
