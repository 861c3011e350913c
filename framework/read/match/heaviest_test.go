package match

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"sort"
	"testing"
)

func TestHeaviestIsTheStartOfAStableSort(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for size := range 80 {
		weights, want := make([]float64, size), make([]int, size)
		for i := range weights {
			weights[i], want[i] = float64(rng.IntN(9)), i
		}
		sort.SliceStable(want, func(i, j int) bool { return weights[want[i]] > weights[want[j]] })
		k := rng.IntN(12)
		if got := Heaviest(weights, weights, k); !slices.Equal(got, want[:min(k, size)]) {
			t.Fatalf("the first %d of %v: got %v", k, weights, got)
		}
	}
}

func TestDraftStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	book := version("book", map[string][]float64{"helena": nil})
	if _, err := Draft(ctx, []Version{book, book}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
