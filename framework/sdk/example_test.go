package sdk_test

import (
	"context"
	"fmt"
	"io"
	"os"

	"gonum.org/v1/gonum/mat"

	"rvf/framework/result"
	"rvf/framework/sdk"
)

// ties places each node at its row of the adjacency matrix.
type ties struct{}

func (ties) Info() sdk.Info {
	return sdk.Info{Name: "ties", Version: "1.0", Options: []sdk.Option{{Name: "scale", Type: sdk.Number, Default: 1}}}
}

func (ties) Extract(_ context.Context, g *sdk.Graph, options sdk.Options) (sdk.Geometry, error) {
	points := g.Adjacency()
	points.Scale(options.Float("scale"), points)
	return sdk.Geometry{Form: sdk.Coordinates, Matrix: points}, nil
}

// A plugin's whole main function. Build it as rvf-plugin-ties.
func ExampleServe() {
	sdk.Serve(ties{})
}

func ExampleDistance() {
	var distance sdk.Distance = ties{}
	g := &sdk.Graph{
		Names:   []string{"Ada", "Ben"},
		Weights: []float64{0.5, 0.5},
		Edges:   []sdk.Edge{{From: 1, To: 0, Weight: 3}},
	}
	geometry, _ := distance.Extract(context.Background(), g, sdk.Options{"scale": 2.0})
	fmt.Println(geometry.Form, mat.Formatted(geometry.Matrix, mat.FormatMATLAB()))
	// Output: coordinates [0 6; 6 0]
}

// A reader builds its answer edge by edge.
func ExampleNetwork_AddEdge() {
	var network sdk.Network
	weight := network.Attribute("weight")
	network.AddEdge("Ada", "Ben", 1)
	network.SetText(weight, "2.5")
	network.AddEdge("Ben", "Cleo", 2)
	fmt.Println(len(network.Nodes), network.From, network.To, network.Attributes[weight].Values)
	// Output: 3 [0 1] [1 2] [2.5 NaN]
}

// pairs lists the comparisons in one file.
type pairs struct{}

func (pairs) Info() sdk.Info { return sdk.Info{Name: "pairs", Version: "1.0"} }

func (pairs) Report(_ context.Context, r *sdk.Result, _ sdk.Options, files sdk.Files) error {
	out := files.Create("pairs.txt")
	for _, c := range r.Comparisons {
		if _, err := fmt.Fprintf(out, "%s, %s: %.2f\n", c.A, c.B, c.RV); err != nil {
			return err
		}
	}
	return nil
}

type printedFiles struct{}

func (printedFiles) Create(name string) io.Writer {
	fmt.Println("#", name)
	return os.Stdout
}

func ExampleReporter() {
	var reporter sdk.Reporter = pairs{}
	r := &sdk.Result{Comparisons: []result.Comparison{{A: "book", B: "film", RV: 0.734}}}
	_ = reporter.Report(context.Background(), r, nil, printedFiles{})
	// Output:
	// # pairs.txt
	// book, film: 0.73
}
