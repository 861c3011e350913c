package linalg

import "gonum.org/v1/gonum/floats"

func portable() instructionSet {
	return instructionSet{
		name: "portable", lanes: 4, gemmRows: 2, bandRows: 1,
		gemm: []gemmKernel{gemmPortable},
		band: bandPortable, combine: combinePortable, gather: gatherPortable,

		dot: floats.Dot, dotAxpy: dotAxpyPortable, moments: momentsPortable,
		axpy: func(alpha float64, x, y []float64) { floats.AddScaled(y, alpha, x) },
	}
}

// gemmPortable adds alpha·a·b to a 2×4 block of c, for b packed row after row.
// The vector code also prefetches the entry of a that lies ahead of each that it reads.
func gemmPortable(depth int, alpha float64, a []float64, rowStride, colStride int, b, c []float64, cStride, _ int) {
	var s0, s1, s2, s3, t0, t1, t2, t3 float64
	for k := range depth {
		x, y, row := a[k*colStride], a[k*colStride+rowStride], (*[4]float64)(b[4*k:])
		s0, s1, s2, s3 = s0+x*row[0], s1+x*row[1], s2+x*row[2], s3+x*row[3]
		t0, t1, t2, t3 = t0+y*row[0], t1+y*row[1], t2+y*row[2], t3+y*row[3]
	}
	for j, sums := range [4][2]float64{{s0, t0}, {s1, t1}, {s2, t2}, {s3, t3}} {
		c[j] += alpha * sums[0]
		c[cStride+j] += alpha * sums[1]
	}
}

// bandPortable adds a·x to yBand and aᵀ·xBand to y, for a band a of bandRows
// rows. The other operands have rows of BlockWidth entries.
func bandPortable(cols int, a []float64, _ int, xBand, yBand, x, y []float64) {
	xi := (*[BlockWidth]float64)(xBand)
	var sum [BlockWidth]float64
	for j, entry := range a[:cols] {
		xj, yj := (*[BlockWidth]float64)(x[j*BlockWidth:]), (*[BlockWidth]float64)(y[j*BlockWidth:])
		for c := range sum {
			sum[c] += entry * xj[c]
			yj[c] += entry * xi[c]
		}
	}
	floats.Add(yBand[:BlockWidth], sum[:])
}

// combinePortable sets dst to beta·dst + Σ weights[k]·x[rows[k]], on rows of StripWidth entries.
func combinePortable(dst []float64, beta float64, x []float64, rows []int32, weights []float64) {
	dst = dst[:StripWidth]
	floats.Scale(beta, dst)
	for k, row := range rows {
		floats.AddScaled(dst, weights[k], x[int(row)*StripWidth:][:StripWidth])
	}
}

// gatherPortable sets dst to Σ weights[k]·x[rows[k]], on BlockWidth entries of rows that lie stride apart.
// The vector code also prefetches as many rows as it reads, from the list ahead.
func gatherPortable(dst, x []float64, stride int, rows []int32, weights []float64, _ []int32) {
	var sum [BlockWidth]float64
	for k, row := range rows {
		for c, entry := range (*[BlockWidth]float64)(x[int(row)*stride:]) {
			sum[c] += weights[k] * entry
		}
	}
	copy(dst, sum[:])
}

func dotAxpyPortable(row, x []float64, alpha float64, y []float64) float64 {
	floats.AddScaled(y[:len(row)], alpha, row)
	return floats.Dot(row, x)
}

func momentsPortable(w, a, b, u, v []float64, u0, v0 float64) (aa, ab, bb float64) {
	for j, weight := range w {
		x, y := a[j]-u[j]-u0, b[j]-v[j]-v0
		aa += weight * x * x
		ab += weight * x * y
		bb += weight * y * y
	}
	return aa, ab, bb
}
