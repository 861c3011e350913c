// Command asm generates the vector code of framework/linalg, where
// vector_portable.go says in plain Go what each routine does.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written to be dot-imported.
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck
	"github.com/mmcloughlin/avo/reg"
)

// These equal linalg's BlockWidth and StripWidth.
const (
	blockWidth = 8
	stripWidth = 32
)

func main() {
	ConstraintExpr("amd64")
	for _, s := range []isa{{"AVX512", 8, 8, 8, ZMM}, {"AVX2", 4, 4, 2, YMM}} {
		for vectors := 1; vectors <= 3; vectors++ {
			s.gemm(vectors)
		}
		s.band()
		s.combine()
		s.gather()
		s.axpy()
		s.dot()
		s.dotAxpy()
		s.moments()
	}
	Generate()
}

func (s isa) gemm(vectors int) {
	s.function(fmt.Sprintf("gemm%d", vectors),
		"(depth int, alpha float64, a []float64, rowStride, colStride int, b, c []float64, cStride, ahead int)")
	c := newRows(base("c"), stride("cStride"))
	sums := make([][]reg.VecVirtual, s.gemmRows)
	for i := range sums {
		sums[i] = s.zeros(vectors)
		for offset := 0; offset <= 8*s.lanes*vectors; offset += 64 {
			PREFETCHT0(c.at(i).Offset(offset))
		}
	}
	a, b := newRows(base("a"), stride("rowStride")), Mem{Base: base("b")}
	step, ahead := stride("colStride"), stride("ahead")
	repeat(Load(Param("depth"), GP64()), func() {
		PREFETCHT0(Mem{Base: a.first, Index: ahead, Scale: 1})
		right := make([]reg.VecVirtual, vectors)
		for j := range right {
			right[j] = s.load(s.at(b, j))
		}
		for i := range sums {
			left := s.broadcast(a.at(i))
			for j := range right {
				VFMADD231PD(left, right[j], sums[i][j])
			}
		}
		a.advance(step)
		ADDQ(U32(8*s.lanes*vectors), b.Base)
	})
	alpha := s.scalar("alpha")
	for i := range sums {
		for j, sum := range sums[i] {
			VFMADD213PD(s.at(c.at(i), j), alpha, sum)
			VMOVUPD(sum, s.at(c.at(i), j))
		}
	}
	leave()
}

func (s isa) band() {
	s.function("band", "(cols int, a []float64, rowStride int, xBand, yBand, x, y []float64)")
	vectors := blockWidth / s.lanes
	xBand, sums := make([]reg.VecVirtual, s.bandRows*vectors), s.zeros(s.bandRows*vectors)
	from := Mem{Base: base("xBand")}
	for i := range xBand {
		xBand[i] = s.load(s.at(from, i))
	}
	a, x, y := newRows(base("a"), stride("rowStride")), Mem{Base: base("x")}, Mem{Base: base("y")}
	repeat(Load(Param("cols"), GP64()), func() {
		xj, yj := make([]reg.VecVirtual, vectors), make([]reg.VecVirtual, vectors)
		for v := range vectors {
			xj[v], yj[v] = s.load(s.at(x, v)), s.load(s.at(y, v))
		}
		for i := range s.bandRows {
			entry := s.broadcast(a.at(i))
			for v := range vectors {
				VFMADD231PD(entry, xj[v], sums[i*vectors+v])
				VFMADD231PD(entry, xBand[i*vectors+v], yj[v])
			}
		}
		for v := range vectors {
			VMOVUPD(yj[v], s.at(y, v))
		}
		a.advance(U8(8))
		ADDQ(U8(8*blockWidth), x.Base)
		ADDQ(U8(8*blockWidth), y.Base)
	})
	to := Mem{Base: base("yBand")}
	for i, sum := range sums {
		VADDPD(s.at(to, i), sum, sum)
		VMOVUPD(sum, s.at(to, i))
	}
	leave()
}

func (s isa) combine() {
	s.function("combine", "(dst []float64, beta float64, x []float64, rows []int32, weights []float64)")
	dst, beta := Mem{Base: base("dst")}, s.scalar("beta")
	sums := make([]reg.VecVirtual, stripWidth/s.lanes)
	for v := range sums {
		sums[v] = s.vector()
		VMULPD(s.at(dst, v), beta, sums[v])
	}
	x, rows, weights := base("x"), base("rows"), base("weights")
	repeat(length("rows"), func() {
		row := GP64()
		MOVLQSX(Mem{Base: rows}, row)
		IMUL3Q(U32(8*stripWidth), row, row)
		weight := s.broadcast(Mem{Base: weights})
		for v, sum := range sums {
			VFMADD231PD(s.at(Mem{Base: x, Index: row, Scale: 1}, v), weight, sum)
		}
		ADDQ(U8(4), rows)
		ADDQ(U8(8), weights)
	})
	for v, sum := range sums {
		VMOVUPD(sum, s.at(dst, v))
	}
	leave()
}

func (s isa) gather() {
	s.function("gather", "(dst, x []float64, stride int, rows []int32, weights []float64, ahead []int32)")
	sums := s.zeros(blockWidth / s.lanes)
	x, rowBytes := base("x"), stride("stride")
	rows, weights, ahead := base("rows"), base("weights"), base("ahead")
	next := func(indices reg.Register) Mem {
		row := GP64()
		MOVLQSX(Mem{Base: indices}, row)
		IMULQ(rowBytes, row)
		ADDQ(U8(4), indices)
		return Mem{Base: x, Index: row, Scale: 1}
	}
	repeat(length("rows"), func() {
		PREFETCHT0(next(ahead))
		row, weight := next(rows), s.broadcast(Mem{Base: weights})
		for v, sum := range sums {
			VFMADD231PD(s.at(row, v), weight, sum)
		}
		ADDQ(U8(8), weights)
	})
	dst := Mem{Base: base("dst")}
	for v, sum := range sums {
		VMOVUPD(sum, s.at(dst, v))
	}
	leave()
}

func (s isa) axpy() {
	s.function("axpy", "(alpha float64, x, y []float64)")
	alpha, x, y := s.scalar("alpha"), base("x"), base("y")
	s.sweep(length("x"), func(at access) {
		sum := at.load(y)
		VFMADD231PD(at.load(x), alpha, sum)
		at.store(sum, y)
	})
	leave()
}

func (s isa) dot() {
	s.function("dot", "(x, y []float64) float64")
	x, y, sum := base("x"), base("y"), s.zeros(1)[0]
	s.sweep(length("x"), func(at access) { VFMADD231PD(at.load(x), at.load(y), sum) })
	Store(s.sum(sum), ReturnIndex(0))
	leave()
}

func (s isa) dotAxpy() {
	s.function("dotAxpy", "(row, x []float64, alpha float64, y []float64) float64")
	row, x, alpha, y, sum := base("row"), base("x"), s.scalar("alpha"), base("y"), s.zeros(1)[0]
	s.sweep(length("row"), func(at access) {
		entries, updated := at.load(row), s.load(at.whole(y))
		VFMADD231PD(entries, at.load(x), sum)
		VFMADD231PD(entries, alpha, updated)
		VMOVUPD(updated, at.whole(y))
	})
	Store(s.sum(sum), ReturnIndex(0))
	leave()
}

func (s isa) moments() {
	s.function("moments", "(w, a, b, u, v []float64, u0, v0 float64) (aa, ab, bb float64)")
	w, a, b, u, v := base("w"), base("a"), base("b"), base("u"), base("v")
	u0, v0, sums := s.scalar("u0"), s.scalar("v0"), s.zeros(3)
	s.sweep(length("w"), func(at access) {
		x, y, weight, weighted := at.load(a), at.load(b), at.load(w), s.vector()
		VSUBPD(at.load(u), x, x)
		VSUBPD(u0, x, x)
		VSUBPD(at.load(v), y, y)
		VSUBPD(v0, y, y)
		VMULPD(weight, x, weighted)
		VFMADD231PD(weighted, x, sums[0])
		VFMADD231PD(weighted, y, sums[1])
		VMULPD(weight, y, weighted)
		VFMADD231PD(weighted, y, sums[2])
	})
	for i, sum := range sums {
		Store(s.sum(sum), ReturnIndex(i))
	}
	leave()
}
