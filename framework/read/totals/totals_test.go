package totals

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"rvf/framework/sdk"
)

// symmetric returns random weights from least up, with a diagonal.
func symmetric(random *rand.Rand, size, least int) [][]float64 {
	cells := make([][]float64, size)
	for i := range cells {
		cells[i] = make([]float64, size)
		for j := range i + 1 {
			cells[i][j] = float64(least + random.IntN(1000))
			cells[j][i] = cells[i][j]
		}
	}
	return cells
}

func withMargins(cells [][]float64, countDiagonal bool) [][]float64 {
	size := len(cells)
	sums := make([]float64, size+1)
	var whole [][]float64
	for i, row := range cells {
		for j, value := range row {
			if i != j || countDiagonal {
				sums[i] += value
				sums[size] += value
			}
		}
		whole = append(whole, append(row[:size:size], sums[i]))
	}
	return append(whole, sums)
}

// network lists every cell, or only the lower triangle.
func network(cells [][]float64, triangle bool) *sdk.Network {
	n := &sdk.Network{}
	weight := n.Attribute("weight")
	for i, row := range cells {
		for j, value := range row {
			if j <= i || !triangle {
				n.AddEdge(strconv.Itoa(i), strconv.Itoa(j), 1)
				n.SetNumber(weight, value)
			}
		}
	}
	return n
}

func TestOnlyMarginsAreTotals(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 400 {
		size, triangle, countDiagonal := 3+random.IntN(8), trial&1 == 0, trial&2 == 0
		cells := symmetric(random, size, []int{1, -500}[trial>>2&1])
		plain := network(cells, triangle)
		if got := InNetwork(plain, plain.Attributes[0].Values); got != None {
			t.Fatalf("node %d is taken for totals in %v", got, cells)
		}
		n := network(withMargins(cells, countDiagonal), triangle)
		if got := InNetwork(n, n.Attributes[0].Values); got != int32(size) {
			t.Fatalf("got node %d for the totals of %v", got, cells)
		}
		Drop(n, int32(size))
		if len(n.Nodes) != size || len(n.Attributes[0].Values) != len(plain.From) {
			t.Fatalf("%d nodes and %d edges are left of %v", len(n.Nodes), len(n.From), cells)
		}
	}
}
