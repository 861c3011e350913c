package sdk

import (
	"math/rand/v2"
	"testing"
)

func TestNodesAreFoundAsAMapWouldFindThem(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var n Network
	want := map[string]int32{}
	for range 50_000 {
		id := make([]byte, random.IntN(11))
		for i := range id {
			id[i] = "ab\x00\xff"[random.IntN(4)]
		}
		if _, known := want[string(id)]; !known {
			want[string(id)] = int32(len(want))
		}
		if got := n.NodeBytes(id, 1); got != want[string(id)] || n.Node(string(id), 1) != got {
			t.Fatalf("%q is node %d, not %d", id, got, want[string(id)])
		}
	}
}
