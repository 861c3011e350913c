package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"rvf/internal/testtool"
)

// TestFormatsWithPeers reads what other programs write, and has them read what rvf exports.
func TestFormatsWithPeers(t *testing.T) {
	python := testtool.Find(t, "Python with NetworkX, igraph, NumPy and openpyxl",
		[]string{"python3", "/usr/bin/python3"}, "-c", "import networkx, igraph, numpy, openpyxl")
	testscript.Run(t, testscript.Params{
		Dir: "testdata/formats",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PYTHON", python)
			return nil
		},
	})
}
