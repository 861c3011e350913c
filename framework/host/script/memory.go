package script

import (
	"rvf/framework/linalg"
	"rvf/framework/sdk"
)

// Memory implements sdk.Estimator. A script cannot be asked, so this goes by what it reads and returns.
func (d distance) Memory(g *sdk.Graph, _ sdk.Options) int64 {
	n := g.Len()
	matrix := 8 * int64(n) * int64(n)
	if sdk.Form(d.Returns) != sdk.Coordinates || d.Exchange != "mtx" {
		return 3 * matrix
	}
	// The script and the bridge each hold about two copies, of two coordinates for each edge and a few for each node.
	return 4 * linalg.SparseBytes(n, 2*len(g.Edges)+8*n)
}
