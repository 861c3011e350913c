package linalg

import (
	"sync"
	"unsafe"

	"rvf/framework/internal/bulk"
	"rvf/internal/parallel"
)

// Tiled gives the tile of a matrix in tile row i and tile column j.
type Tiled func(i, j int) Matrix

// Product describes C += Alpha·A·B by tiles. Each entry is summed in the same
// order however the work is shared out.
type Product struct {
	C, A, B Tiled
	Alpha   float64
	// Rows, Cols and Depth count the tiles of C and of the inner dimension.
	Rows, Cols, Depth int
	// Lower leaves out what lies above the diagonal of C.
	Lower bool
}

// tilesPerTask is how many tiles of C one packing of B serves: enough to hide
// its cost, and few enough to share a single tile column among cores.
const tilesPerTask = 8

// Add carries the product out.
func (p Product) Add() {
	groups := (p.Rows + tilesPerTask - 1) / tilesPerTask
	parallel.For(p.Cols*groups, func(task int) {
		j, group := task/groups, task%groups
		first, end := group*p.Rows/groups, (group+1)*p.Rows/groups
		if p.Lower {
			first = max(first, j)
		}
		if first >= end {
			return
		}
		packed := packedTiles.Get().(*packedTile)
		defer packedTiles.Put(packed)
		for k := range p.Depth {
			packed.pack(p.B(k, j))
			for i := first; i < end; i++ {
				packed.multiply(p.C(i, j), p.Alpha, p.A(i, k), p.Lower && i == j)
			}
		}
	})
}

// AddProduct adds alpha·a·b to m, which is not transposed and overlaps neither.
func (m Matrix) AddProduct(alpha float64, a, b Matrix) {
	if a.Rows != m.Rows || b.Cols != m.Cols || a.Cols != b.Rows {
		panic("linalg: shapes do not match")
	}
	Product{
		C: m.Tile, A: a.Tile, B: b.Tile, Alpha: alpha,
		Rows: Tiles(m.Rows), Cols: Tiles(m.Cols), Depth: Tiles(a.Cols),
	}.Add()
}

// SetProduct sets m to a·b, under the terms of AddProduct.
func (m Matrix) SetProduct(a, b Matrix) {
	m.Scale(0)
	m.AddProduct(1, a, b)
}

// packedTile is a tile of B cut into slivers as wide as a micro-kernel, each
// contiguous. A is read where it lies: a few of its rows stay in L1 while the
// slivers stream from L2.
type packedTile struct {
	data    []float64
	slivers []sliver
	// Copies of the rows of A and the block of C at a ragged edge.
	edgeA [8 * SmallSize]float64
	edgeC [8 * 24]float64
}

type sliver struct {
	kernel             gemmKernel
	first, cols, width int // width is cols rounded up to whole vectors
	depth              int
	data               []float64
}

var packedTiles = sync.Pool{New: func() any { return newPackedTile() }}

func newPackedTile() *packedTile { return &packedTile{data: aligned(TileSize * TileSize)} }

// aligned returns n zeros that start on a cache line.
func aligned(n int) []float64 { return fromCacheLine(bulk.Make[float64](n + 8)) }

// fromCacheLine returns all but 8 entries of data, from the first that starts a cache line.
func fromCacheLine(data []float64) []float64 {
	return data[-uintptr(unsafe.Pointer(&data[0]))%64/8:][:len(data)-8]
}

func (p *packedTile) pack(b Matrix) {
	p.slivers = p.slivers[:0]
	widest := simd.lanes * len(simd.gemm)
	for first := 0; first < b.Cols; first += widest {
		s := sliver{first: first, cols: min(widest, b.Cols-first), depth: b.Rows}
		vectors := (s.cols + simd.lanes - 1) / simd.lanes
		s.kernel, s.width = simd.gemm[vectors-1], vectors*simd.lanes
		s.data = p.data[first*b.Rows:][:s.width*b.Rows]
		if s.cols < s.width {
			clear(s.data)
		}
		View(b.Rows, s.cols, s.width, s.data).Copy(b.ColRange(first, first+s.cols))
		// Leaving out trailing zeros halves the work for a triangular B.
		used := len(s.data)
		for used > 0 && s.data[used-1] == 0 {
			used--
		}
		s.depth = (used + s.width - 1) / s.width
		p.slivers = append(p.slivers, s)
	}
}

// multiply adds alpha·a·B to c; with lower set, only where that reaches c's lower triangle.
func (p *packedTile) multiply(c Matrix, alpha float64, a Matrix, lower bool) {
	height := simd.gemmRows
	for i := 0; i < c.Rows; i += height {
		rows := min(height, c.Rows-i)
		left := a.RowRange(i, i+rows)
		_ = left.At(rows-1, left.Cols-1) // the kernels check no bounds
		if rows < height {
			edge := View(height, a.Cols, SmallSize, p.edgeA[:])
			edge.RowRange(0, rows).Copy(left)
			left = edge
		}
		for n := range p.slivers {
			s := &p.slivers[n]
			if lower && s.first >= i+rows {
				break
			}
			// Each sliver prefetches one of the rows of A that come next.
			ahead := (height + n&(height-1)) * left.rowStride
			if rows == height && s.cols == s.width {
				block := c.data[i*c.rowStride+s.first:][:(height-1)*c.rowStride+s.cols]
				s.kernel(s.depth, alpha, left.data, left.rowStride, left.colStride, s.data, block, c.rowStride, ahead)
				continue
			}
			clear(p.edgeC[:])
			s.kernel(s.depth, alpha, left.data, left.rowStride, left.colStride, s.data, p.edgeC[:], s.width, ahead)
			for r := range rows {
				Axpy(1, p.edgeC[r*s.width:][:s.cols], c.Row(i + r)[s.first:])
			}
		}
	}
}
