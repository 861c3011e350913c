package parallel

import (
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
)

func TestForRunsEachTaskOnceEvenWhenNested(t *testing.T) {
	for _, n := range []int{0, 1, 2, 37} {
		calls := make([]atomic.Int32, n*n)
		For(n, func(i int) { For(n, func(j int) { calls[i*n+j].Add(1) }) })
		for i := range calls {
			if count := calls[i].Load(); count != 1 {
				t.Fatalf("task %d of %d ran %d times", i, n*n, count)
			}
		}
	}
}

func TestLanesCoverTheRowsAlikeOnAnyCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, n := range []int{0, 1, 499, 501, 4001, 20_000} {
		cut := func(cores int) [][2]int {
			runtime.GOMAXPROCS(cores)
			return Lanes(n, func(first, end int) [2]int { return [2]int{first, end} })
		}
		lanes, next := cut(1), 0
		for _, lane := range lanes {
			if lane[0] != next || lane[1] < next {
				t.Fatalf("%d rows: lanes %v", n, lanes)
			}
			next = lane[1]
		}
		if next != n || !slices.Equal(lanes, cut(7)) {
			t.Errorf("%d rows: lanes %v on one core, and %v on seven", n, lanes, cut(7))
		}
	}
}
