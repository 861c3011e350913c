package compare_test

import (
	"context"
	"fmt"
	"log"

	"rvf/framework/compare"
	"rvf/plugins/diffusive"
	"rvf/plugins/hellinger"
)

var (
	book = compare.Network{Name: "book", Edges: []compare.Edge{
		{From: "Ada", To: "Ben", Weight: 9},
		{From: "Ada", To: "Cleo", Weight: 4},
		{From: "Ben", To: "Cleo", Weight: 2},
		{From: "Cleo", To: "Dan", Weight: 6},
		{From: "Dan", To: "Eve", Weight: 3},
	}}
	film = compare.Network{Name: "film", Edges: []compare.Edge{
		{From: "DAN", To: "CLEO", Weight: 5},
		{From: "BEN", To: "ADA", Weight: 12},
		{From: "CLEO", To: "ADA", Weight: 3},
	}}
	musical = compare.Network{Name: "musical", Edges: []compare.Edge{
		{From: "Ada", To: "Dan", Weight: 8},
		{From: "Ben", To: "Cleo", Weight: 7},
		{From: "Ada", To: "Ben", Weight: 1},
		{From: "Eve", To: "Ben", Weight: 2},
	}}
)

func ExampleTwo() {
	c, err := compare.Two(context.Background(), book, film, hellinger.Plugin{}, compare.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("RV %.3f, with %d shared nodes\n", c.RV, c.Shared)
	fmt.Println("Most of the difference:", c.Detail.Nodes[0].Name)
	// Output:
	// RV 0.697, with 4 shared nodes
	// Most of the difference: Eve
}

func ExampleTwo_options() {
	options := compare.Options{Distance: map[string]any{"t": 2}, UniformWeights: true}
	c, err := compare.Two(context.Background(), book, film, diffusive.Plugin{}, options)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%s: RV %.3f\n", c.Label, c.RV)
	// Output:
	// diffusive t=2: RV 0.500
}

func ExampleAll() {
	networks := []compare.Network{book, film, musical}
	r, err := compare.All(context.Background(), networks, hellinger.Plugin{}, compare.Options{Replicates: 100})
	if err != nil {
		log.Fatal(err)
	}
	for _, c := range r.Comparisons {
		fmt.Printf("%s and %s: %.2f (%.2f to %.2f)\n", c.A, c.B, c.RV, c.RVInterval[0], c.RVInterval[1])
	}
	d := r.Differences[0]
	fmt.Printf("%v less %v: %.2f (%.2f to %.2f)\n", d.Closer, d.Farther, d.RV, d.Interval[0], d.Interval[1])
	// Output:
	// book and film: 0.70 (0.12 to 1.00)
	// book and musical: 0.19 (0.03 to 0.35)
	// film and musical: 0.25 (0.00 to 0.55)
	// {book film} less {film musical}: 0.44 (-0.25 to 1.00)
}
