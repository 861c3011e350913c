// Package parallel shares computation among the cores.
package parallel

import (
	"math"
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls task(0) to task(n−1), starting them in that order.
func For(n int, task func(i int)) {
	workers := min(n, runtime.GOMAXPROCS(0))
	if workers <= 1 {
		for i := range n {
			task(i)
		}
		return
	}
	// Waiting for the tasks, not the workers, spares a wait for a worker that
	// found no free core until the work was done.
	var next atomic.Int64
	var pending sync.WaitGroup
	pending.Add(n)
	work := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			task(i)
			pending.Done()
		}
	}
	for range workers - 1 {
		go work()
	}
	work()
	pending.Wait()
}

// Do runs a few tasks at once.
func Do(tasks ...func()) { For(len(tasks), func(i int) { tasks[i]() }) }

// Ranges calls task on short ranges that cover 0 to n, for light work on each of many rows.
func Ranges(n int, task func(first, end int)) {
	const length = 2048
	For((n+length-1)/length, func(i int) { task(i*length, min((i+1)*length, n)) })
}

// Lanes cuts a pass over a triangle of n rows into lanes of equal area, and
// returns each lane's result. The cut depends on n alone, so adding the results
// in order gives the same sum on any number of cores.
func Lanes[T any](n int, lane func(first, end int) T) []T {
	return lanes(n, 64, lane)
}

// FewLanes is Lanes for a pass in which each lane's result is as large as many rows.
func FewLanes[T any](n int, lane func(first, end int) T) []T { return lanes(n, 4+n/2000, lane) }

func lanes[T any](n, most int, lane func(first, end int) T) []T {
	// A lane of fewer than about 10⁵ entries is not worth a goroutine.
	count := 1 + n*n/250_000
	if count == 1 {
		return []T{lane(0, n)}
	}
	if count > 4 {
		count = min(count&^3, most) // a multiple of 4 keeps two or four cores equally busy
	}
	boundary := func(i int) int {
		if i == count {
			return n
		}
		return int(float64(n)*math.Sqrt(float64(i)/float64(count))) &^ 7
	}
	results := make([]T, count)
	For(count, func(i int) { results[i] = lane(boundary(i), boundary(i+1)) })
	return results
}
