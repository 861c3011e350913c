package reportcsv

import (
	"encoding/csv"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"rvf/framework/result"
	"rvf/internal/reporttest"
)

func read(t *testing.T, files reporttest.Files, name string) [][]string {
	t.Helper()
	text, marked := strings.CutPrefix(files["tables/"+name+".csv"].String(), "\ufeff")
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || !marked {
		t.Fatalf("%s: error %v, byte order mark %v", name, err, marked)
	}
	return rows
}

func column(rows [][]string, name string) (cells []string) {
	for _, row := range rows[1:] {
		cells = append(cells, row[slices.Index(rows[0], name)])
	}
	return cells
}

func digits(n result.Number) string { return strconv.FormatFloat(float64(n), 'g', -1, 64) }

func TestTablesHoldTheResult(t *testing.T) {
	r := reporttest.Result(reporttest.Shape{Networks: 8, Nodes: 10, Distances: 2, Details: 1})
	first := &r.Comparisons[0]
	first.RVCastOnly = result.None()
	files := reporttest.Report(t, Reporter{}, r)

	comparisons := read(t, files, "comparisons")
	for name, want := range map[string]string{
		"a": "<b>", "b": "'=SUM(A1)", "rv": digits(first.RV), "rv_cast_only": "", "centroid": "-0.125",
		"r": digits(first.Relational.R), "p_adjusted": digits(first.Relational.PAdjusted), "adjusted": digits(first.Terms.Adjusted),
	} {
		if cells := column(comparisons, name); len(cells) != 56 || cells[0] != want {
			t.Errorf("%s: %d rows from %q, want 56 from %q", name, len(cells), cells[0], want)
		}
	}
	total := 0.0
	for _, cell := range column(read(t, files, "nodes"), "fraction")[:11] {
		fraction, _ := strconv.ParseFloat(cell, 64)
		total += fraction
	}
	if math.Abs(total-1) > 1e-12 {
		t.Errorf("the nodes' fractions sum to %g", total)
	}
	matrix := read(t, files, "rv_matrix_diffusive-t-1")
	if got := column(matrix, "<b>")[slices.Index(column(matrix, "network"), "'=SUM(A1)")]; got != digits(first.RV) {
		t.Errorf("the matrix has %s, not %v", got, first.RV)
	}
	if got := column(read(t, files, "distances"), "option_t"); !slices.Equal(got, []string{"1", "2"}) {
		t.Errorf("option_t is %q", got)
	}
	for name := range files {
		for _, cell := range slices.Concat(read(t, files, strings.TrimSuffix(strings.TrimPrefix(name, "tables/"), ".csv"))...) {
			if _, err := strconv.ParseFloat(cell, 64); err != nil && strings.IndexAny(cell, "=+-@") == 0 {
				t.Errorf("%s: a spreadsheet would run %q", name, cell)
			}
		}
	}
}

func TestDistanceMatrixIsSquareAndPlainASCIIHasNoMark(t *testing.T) {
	files := reporttest.Report(t, Reporter{}, &result.Result{Embeddings: []result.Embedding{{
		Network: "book", Measure: result.Measure{Label: "commute"}, Nodes: []string{"-1", "b", "c"},
		Weights: make([]float64, 3), Coordinates: make([][]float64, 3), SquaredDistances: [][]float64{{0}, {4, 0}, {8, 5, 0}},
	}}})
	if got, want := files["tables/squared_distances/book_commute.csv"].String(), "node,'-1,b,c\n'-1,0,4,8\nb,4,0,5\nc,8,5,0\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkThousandNetworks(b *testing.B) {
	r := reporttest.Result(reporttest.Shape{Networks: 1000, Nodes: 30, Distances: 1})
	for b.Loop() {
		reporttest.Report(b, Reporter{}, r)
	}
}
