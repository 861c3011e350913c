package linalg

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// hugePage is the size from which advice to the kernel pays.
const hugePage = 2 << 20

// allocate asks for huge pages: faulting a matrix in by 4 KiB takes longer
// than most passes over it.
func allocate(n int) []float64 {
	data := make([]float64, n)
	advise(data, unix.MADV_HUGEPAGE)
	return data
}

func release(data []float64) { advise(data, unix.MADV_DONTNEED) }

// advise relies on Go aligning large allocations to pages. Advice that the
// kernel declines costs only speed.
func advise(data []float64, advice int) {
	if size := 8 * len(data); size >= hugePage {
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&data[0])), size-size%unix.Getpagesize()), advice)
	}
}
