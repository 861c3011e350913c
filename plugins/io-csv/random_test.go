package iocsv

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"rvf/framework/read/input"
	"rvf/framework/sdk"
	"rvf/plugins/internal/readertest"
)

// TestDamagedTables changes cells of the other tests' files, which must never cause a panic.
func TestDamagedTables(t *testing.T) {
	cells := []string{"", "0", "1", "2", "NA", "-", "A", "All", `"`, "{}", "{'weight': 1}", "#", "1:30", "\n", ",,"}
	choices := []options{
		nil, nil, {"layout": "matrix"}, {"layout": "sif"}, {"header": true}, {"header": false}, {"part": "weight"},
		{"layout": "matrix", "header": true}, {"layout": "matrix", "header": false},
	}
	seeds := append(append([]readertest.Case{}, matrixCases...), misreadCases...)
	rng, path := rand.New(rand.NewPCG(1, 2)), readertest.File(t, "")
	for range 500 {
		rows := strings.Split(seeds[rng.IntN(len(seeds))].Content, "\n")
		rows = rows[:1+rng.IntN(len(rows))]
		for range rng.IntN(4) {
			i := rng.IntN(len(rows))
			row := strings.Split(rows[i], ",")
			row[rng.IntN(len(row))] = cells[rng.IntN(len(cells))]
			rows[i] = strings.Join(row, ",")
		}
		content, given := strings.Join(rows, "\n"), choices[rng.IntN(len(choices))]
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		readAndBuild(t, path, content, given)
	}
}

func readAndBuild(t *testing.T, path, content string, given sdk.Options) {
	defer func() {
		if problem := recover(); problem != nil {
			t.Errorf("%q with %v: %v", content, given, problem)
		}
	}()
	if raw, err := readertest.Read(t, Plugin{}, path, given); err == nil {
		_, _ = input.Build("", "", raw, input.Rules{Options: given}) // an error is an answer too
	}
}
