//go:build unix

package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rvf/framework/result"
)

// chiSquareRV is the RV of the tutorial's networks, by the literal formulas in NumPy.
const chiSquareRV = 0.5948444527508486

// wantChiSquare checks the comparison of book and film under the distance of that name.
func (w workshop) wantChiSquare(folder, name string) {
	file, err := os.Open(filepath.Join(w.dir, folder, "results", "result.json"))
	if err != nil {
		w.Fatal(err)
	}
	defer file.Close()
	r, err := result.Read(file)
	if err != nil {
		w.Fatal(err)
	}
	if c := r.Comparisons[len(r.Comparisons)-1]; c.Plugin != name || !(math.Abs(float64(c.RV)-chiSquareRV) < 1e-10) {
		w.Errorf("%s gives an RV of %v, want %v from %s", c.Plugin, c.RV, chiSquareRV, name)
	}
}

func TestTutorial(t *testing.T) {
	t.Parallel()
	text, _ := os.ReadFile("../../docs/tutorial.md")
	if !strings.Contains(string(text), fmt.Sprintf("an RV of %.3f", chiSquareRV)) {
		t.Error("the tutorial gives another RV")
	}
	for language, large := range map[string]string{"Python": "[python3, large.py]", "R": "[Rscript, large.R]",
		"Go": ""} {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			w := newWorkshop(t, language)
			w.follow("tutorial.md", "Two networks")
			w.follow("tutorial.md", language)
			w.wantChiSquare(".", "chi2")
			if large != "" {
				w.follow("plugins.md", "Large networks")
				w.write("rvf.yaml", "networks: [book.csv, film.csv]\ndistances: [{plugin: large}]\n"+
					"plugins: [{name: large, exchange: npy, script: "+large+"}]")
				w.run("rvf run rvf.yaml")
				w.wantChiSquare(".", "large")
			}
		})
	}
}

// TestScaffolds runs the commands that `rvf plugin new` prints.
func TestScaffolds(t *testing.T) {
	t.Parallel()
	for _, c := range []struct{ language, kind, proof string }{
		{"python", "distance", ""}, {"r", "distance", ""}, {"go", "distance", ""},
		{"go", "reader", `grep -q '"b": *"play"' results/result.json`},
		{"go", "reporter", "grep -q '^book and film, commute: RV 0' results/mine.txt"},
	} {
		t.Run(c.language+"-"+c.kind, func(t *testing.T) {
			t.Parallel()
			w := newWorkshop(t, c.language)
			_, next, _ := strings.Cut(w.run("rvf plugin new mine --lang "+c.language+" --kind "+c.kind), "\n\n")
			quick := strings.NewReplacer("plugin check", "plugin check --nodes 30", "go test", "go test -short")
			w.run("cd mine\n" + quick.Replace(next) + c.proof)
			if c.kind == "distance" {
				w.wantChiSquare("mine", "mine")
			}
		})
	}
}
