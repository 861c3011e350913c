package linalg

import (
	"sync"

	"rvf/framework/internal/bulk"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/gonum"
)

// Install prepares a process for large matrices: gonum then multiplies with this
// package's vector code, and garbage is collected sooner.
var Install = sync.OnceFunc(func() {
	blas64.Use(fastBLAS{})
	bulk.PaceCollector()
})

// fastBLAS replaces the routine in which gonum's products and factorisations spend their time.
type fastBLAS struct{ gonum.Implementation }

func (fastBLAS) Dgemm(
	tA, tB blas.Transpose, m, n, k int,
	alpha float64, a []float64, lda int, b []float64, ldb int, beta float64, c []float64, ldc int,
) {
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
