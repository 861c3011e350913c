package linalg

import (
	"math/bits"
	"sync"

	"rvf/framework/internal/bulk"
)

// Replicates make and release thousands of small matrices, which would keep the garbage collector
// busier than the arithmetic. So arrays of under 2 MiB are used again, by their power of 2.
var spares [19]sync.Pool

// recycled returns n zeros.
func recycled(n int) []float64 {
	if class := bits.Len(uint(n)); class < len(spares) {
		if spare, ok := spares[class].Get().(*[]float64); ok && cap(*spare) >= n {
			clear((*spare)[:n])
			return (*spare)[:n]
		}
	}
	return bulk.Make[float64](n)
}

// recycle takes back an array that nothing uses any more.
func recycle(data []float64) {
	if class := bits.Len(uint(cap(data))); 0 < class && class < len(spares) {
		spares[class].Put(&data)
	} else {
		bulk.Release(data)
	}
}
