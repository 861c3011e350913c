package rv

// Scratch is memory that one comparison after another reuses. For small
// networks, allocating would take a quarter of the time. The zero value is ready.
type Scratch struct {
	comparison Comparison
	numbers    arena[float64]
	indices    arena[int32]
}

type arena[T any] struct {
	all  []T
	used int
}

// take returns n zeros.
func (a *arena[T]) take(n int) []T {
	if a.used+n > len(a.all) {
		a.all, a.used = make([]T, 2*len(a.all)+n), 0
	}
	taken := a.all[a.used : a.used+n : a.used+n]
	a.used += n
	clear(taken)
	return taken
}

// forLane returns n zeros for a lane of parallel.Lanes. Only the first lane,
// which in a small network is the only one, may use the arena.
func (s *Scratch) forLane(first, n int) []float64 {
	if first > 0 {
		return make([]float64, n)
	}
	return s.numbers.take(n)
}
