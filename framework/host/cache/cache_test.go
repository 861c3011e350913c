package cache

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"sync"
	"testing"

	"gonum.org/v1/gonum/mat"

	"rvf/framework/core/kernel"
	"rvf/framework/graph"
	"rvf/internal/oracle"
)

func sample(t *testing.T) (*Cache, *graph.Graph, *kernel.Kernel) {
	g := oracle.Random(9, 12, false, rand.New(rand.NewPCG(1, 1)))
	geometry := kernel.Geometry{Form: kernel.SquaredDistances, Matrix: oracle.Commute(g), CastWeights: g.Weights}
	k, err := kernel.New(geometry, g, kernel.Lingoes)
	c, openErr := Open(t.TempDir())
	if err := errors.Join(err, openErr); err != nil {
		t.Fatal(err)
	}
	return c, g, k
}

func same(a, b *kernel.Kernel) bool {
	fields := func(k *kernel.Kernel) []any {
		return []any{k.Weights, k.LogScale, k.RowSquares, k.Norm, k.CastWeights, k.Correction, k.MulVec(k.Weights)}
	}
	return mat.Equal(a.Stored(), b.Stored()) && reflect.DeepEqual(fields(a), fields(b))
}

func TestCoordinatesComeBackAsTheyWere(t *testing.T) {
	const n = 600
	random := rand.New(rand.NewPCG(2, 1))
	x := oracle.Matrix(n, 2, func(int, int) float64 { return random.NormFloat64() })
	want, err := kernel.New(kernel.Geometry{Form: kernel.Coordinates, Matrix: x}, oracle.Path(n), "")
	if err != nil {
		t.Fatal(err)
	}
	c, _, _ := sample(t)
	if err := c.Store("key", want); err != nil {
		t.Fatal(err)
	}
	got, err := c.Load("key", n)
	if err != nil || !got.IsCoordinates() || !same(got, want) {
		t.Errorf("another kernel came back, or the error %v", err)
	}
}

func TestEntriesHaveTheModeOfAnyNewFile(t *testing.T) {
	c, _, k := sample(t)
	if err := errors.Join(c.Store("key", k), os.WriteFile(c.path("plain"), nil, 0o666)); err != nil {
		t.Fatal(err)
	}
	entry, _ := os.Stat(c.path("key"))
	plain, _ := os.Stat(c.path("plain"))
	if entry.Mode() != plain.Mode() {
		t.Errorf("the mode is %v, want %v", entry.Mode(), plain.Mode())
	}
}

func TestConcurrentRunsSeeWholeEntries(t *testing.T) {
	c, _, want := sample(t)
	if _, err := c.Load("key", want.Len()); !errors.Is(err, fs.ErrNotExist) {
		t.Fatalf("an empty cache gave %v", err)
	}
	var runs sync.WaitGroup
	for range 20 {
		runs.Go(func() {
			stored := c.Store("key", want)
			got, err := c.Load("key", want.Len())
			if err := errors.Join(stored, err); err != nil {
				t.Error(err)
				return
			}
			if !same(got, want) {
				t.Errorf("got %+v, want %+v", got, want)
			}
		})
	}
	runs.Wait()
	if entries, _ := os.ReadDir(c.dir); len(entries) != 1 {
		t.Errorf("the folder holds %v", entries)
	}
}

func TestAnyDamageIsDetected(t *testing.T) {
	c, _, k := sample(t)
	if err := c.Store("key", k); err != nil {
		t.Fatal(err)
	}
	whole, _ := os.ReadFile(c.path("key"))
	refused := func(key string, content []byte) bool {
		written := os.WriteFile(c.path(key), content, 0o600)
		_, err := c.Load(key, k.Len())
		return written == nil && err != nil
	}
	for at := 0; at < len(whole); at += 7 {
		changed := slices.Clone(whole)
		changed[at] ^= 1
		if !refused("key", changed) || !refused("key", whole[:at]) {
			t.Fatalf("damage at byte %d passed", at)
		}
	}
	if !refused("other", whole) {
		t.Error("an entry passed under another's name")
	}
}

func TestKeyCoversTheNetworkAndTheRecipe(t *testing.T) {
	keys := map[string]bool{}
	changes := []func(*graph.Graph){
		func(*graph.Graph) {},
		func(g *graph.Graph) { g.Directed = true },
		func(g *graph.Graph) { g.Names[0] = "other" },
		func(g *graph.Graph) { g.Weights[1] *= 1.0001 },
		func(g *graph.Graph) { g.Edges[2].Weight++ },
	}
	for _, change := range changes {
		g := oracle.Path(5)
		change(g)
		keys[Key(g, "one")], keys[Key(g, "two")] = true, true
	}
	if len(keys) != 2*len(changes) || !keys[Key(oracle.Path(5), "one")] {
		t.Errorf("%d keys", len(keys))
	}
}
