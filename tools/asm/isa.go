package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:staticcheck // avo is written to be dot-imported.
	. "github.com/mmcloughlin/avo/operand" //nolint:staticcheck
	"github.com/mmcloughlin/avo/reg"
)

// isa is what differs between the instruction sets.
type isa struct {
	name     string
	lanes    int // float64s in a vector
	gemmRows int // rows of the product's micro-kernel, which is up to three vectors wide
	bandRows int // rows that the symmetric product takes at once
	vector   func() reg.VecVirtual
}

func (s isa) function(name, signature string) {
	TEXT(name+s.name, NOSPLIT, "func"+signature)
	Pragma("noescape")
}

func (s isa) zeros(count int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, count)
	for i := range vectors {
		vectors[i] = s.vector()
		VXORPD(vectors[i], vectors[i], vectors[i])
	}
	return vectors
}

// at addresses the i-th vector from m.
func (s isa) at(m Mem, i int) Mem { return m.Offset(8 * s.lanes * i) }

func (s isa) load(m Mem) reg.VecVirtual {
	v := s.vector()
	VMOVUPD(m, v)
	return v
}

func (s isa) broadcast(m Mem) reg.VecVirtual {
	v := s.vector()
	VBROADCASTSD(m, v)
	return v
}

func (s isa) scalar(name string) reg.VecVirtual {
	param, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	return s.broadcast(param.Addr)
}

// sum adds up the lanes of v.
func (s isa) sum(v reg.VecVirtual) reg.Register {
	high := s.vector()
	if s.lanes == 8 {
		VEXTRACTF64X4(U8(1), v, high.AsY())
		VADDPD(high.AsY(), v.AsY(), v.AsY())
		VEXTRACTF64X2(U8(1), v.AsY(), high.AsX())
	} else {
		VEXTRACTF128(U8(1), v, high.AsX())
	}
	VADDPD(high.AsX(), v.AsX(), v.AsX())
	VUNPCKHPD(v.AsX(), v.AsX(), high.AsX())
	VADDSD(high.AsX(), v.AsX(), v.AsX())
	return v.AsX()
}

// access reads and writes the current vector of a slice.
type access struct {
	load  func(slice reg.Register) reg.VecVirtual
	store func(v reg.VecVirtual, slice reg.Register)
	whole func(slice reg.Register) Mem // with no mask
}

// sweep runs body on n elements, the last vector under a mask that loads zeros.
func (s isa) sweep(n reg.Register, body func(access)) {
	i := GP64()
	XORQ(i, i)
	current := func(slice reg.Register) Mem { return Mem{Base: slice, Index: i, Scale: 8} }
	Label("whole")
	CMPQ(n, U8(s.lanes))
	JLE(LabelRef("last"))
	body(access{
		whole: current,
		load:  func(slice reg.Register) reg.VecVirtual { return s.load(current(slice)) },
		store: func(v reg.VecVirtual, slice reg.Register) { VMOVUPD(v, current(slice)) },
	})
	ADDQ(U8(s.lanes), i)
	SUBQ(U8(s.lanes), n)
	JMP(LabelRef("whole"))

	Label("last")
	bits := GP64()
	MOVQ(I32(-1), bits)
	var load func(Mem, reg.VecVirtual)
	var store func(reg.VecVirtual, Mem)
	if s.lanes == 8 {
		mask := K()
		BZHIQ(n, bits, bits)
		KMOVW(bits.As32(), mask)
		load = func(m Mem, v reg.VecVirtual) { VMOVUPD_Z(m, mask, v) }
		store = func(v reg.VecVirtual, m Mem) { VMOVUPD(v, mask, m) }
	} else {
		mask := YMM()
		SHLQ(U8(3), n)
		BZHIQ(n, bits, bits)
		VMOVQ(bits, mask.AsX())
		VPMOVSXBQ(mask.AsX(), mask)
		load = func(m Mem, v reg.VecVirtual) { VMASKMOVPD(m, mask, v) }
		store = func(v reg.VecVirtual, m Mem) { VMASKMOVPD(v, mask, m) }
	}
	body(access{
		whole: current,
		load: func(slice reg.Register) reg.VecVirtual {
			v := s.vector()
			load(current(slice), v)
			return v
		},
		store: func(v reg.VecVirtual, slice reg.Register) { store(v, current(slice)) },
	})
}

// repeat runs body n times.
func repeat(n reg.Register, body func()) {
	TESTQ(n, n)
	JZ(LabelRef("done"))
	Label("again")
	body()
	DECQ(n)
	JNZ(LabelRef("again"))
	Label("done")
}

func base(slice string) reg.Register   { return Load(Param(slice).Base(), GP64()) }
func length(slice string) reg.Register { return Load(Param(slice).Len(), GP64()) }

// stride loads a number of float64s as bytes.
func stride(name string) reg.Register {
	r := Load(Param(name), GP64())
	SHLQ(U8(3), r)
	return r
}

// rows addresses up to eight rows from two registers.
type rows struct{ first, fifth, stride, triple reg.Register }

func newRows(first, stride reg.Register) rows {
	r := rows{first, GP64(), stride, GP64()}
	LEAQ(Mem{Base: first, Index: stride, Scale: 4}, r.fifth)
	LEAQ(Mem{Base: stride, Index: stride, Scale: 2}, r.triple)
	return r
}

func (r rows) at(i int) Mem {
	from := []reg.Register{r.first, r.fifth}[i/4]
	return []Mem{
		{Base: from},
		{Base: from, Index: r.stride, Scale: 1},
		{Base: from, Index: r.stride, Scale: 2},
		{Base: from, Index: r.triple, Scale: 1},
	}[i%4]
}

func (r rows) advance(by Op) {
	ADDQ(by, r.first)
	ADDQ(by, r.fifth)
}

func leave() {
	VZEROUPPER()
	RET()
}
