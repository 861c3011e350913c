// Package bulk manages large arrays, for which Go's defaults
// cost too much time and memory.
package bulk

import (
	"os"
	"runtime/debug"
	"sync"
	"unsafe"
)

// hugePage is the size from which advice to the system pays.
const hugePage = 2 << 20

// Make returns n zeros, on huge pages where the system has them: faulting an
// array in by 4 KiB takes longer than most passes over it.
func Make[T any](n int) []T {
	values := make([]T, n)
	if raw := pages(values); raw != nil {
		preferHugePages(raw)
	}
	return values
}

// Release gives the memory of an array from Make back at once, without waiting
// for the garbage collector. Its content is lost, so it must hold no pointers.
func Release[T any](values []T) {
	if raw := pages(values); raw != nil {
		discard(raw)
	}
}

// Collect gives garbage back to the system now, if the caller has just dropped
// enough bytes to repay a collection.
func Collect(dropped int64) {
	if dropped > 2*hugePage {
		debug.FreeOSMemory()
	}
}

// pages returns the whole pages of a large array, or nil.
func pages[T any](values []T) []byte {
	start := unsafe.SliceData(values)
	size, page := uintptr(len(values))*unsafe.Sizeof(*start), uintptr(os.Getpagesize())
	if size < hugePage {
		return nil
	}
	raw := unsafe.Slice((*byte)(unsafe.Pointer(start)), size)[-uintptr(unsafe.Pointer(start))%page:]
	return raw[:len(raw)-len(raw)%int(page)]
}

// ballast is never touched, so it takes no memory; it keeps a small heap from
// being collected too often.
var ballast []byte //nolint:unused // only its size matters

// PaceCollector lets garbage grow to 4.5 MiB plus a tenth of the heap, where Go's
// default would double a heap of matrices. GOGC overrides it.
var PaceCollector = sync.OnceFunc(func() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(-1)
		ballast = make([]byte, 45<<20)
		debug.SetGCPercent(10)
	}
})
