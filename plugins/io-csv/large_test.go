package iocsv

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"rvf/framework/read/input"
	"rvf/plugins/internal/readertest"
)

// BenchmarkSparseEdgeList reads 100,000 nodes and 800,000 edges, and applies the rules for input.
func BenchmarkSparseEdgeList(b *testing.B) {
	const nodes, edgesEach = 100_000, 8
	rng := rand.New(rand.NewPCG(1, 2))
	ids := rng.Perm(nodes)
	var content strings.Builder
	content.WriteString(header)
	for i := range nodes * edgesEach {
		fmt.Fprintf(&content, "p%d,p%d,%d\n", ids[i/edgesEach], rng.IntN(nodes), 1+rng.IntN(9))
	}
	path := readertest.File(b, content.String())
	b.ReportAllocs()
	for b.Loop() {
		raw, err := readertest.Read(b, Plugin{}, path, nil)
		if err != nil {
			b.Fatal(err)
		}
		if _, err := input.Build("", "", raw, input.Rules{}); err != nil {
			b.Fatal(err)
		}
	}
}
