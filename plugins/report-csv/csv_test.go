package reportcsv

import (
	"encoding/csv"
	"math"
	"regexp"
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
		"r": digits(first.Relational.R), "p_adjusted": digits(first.Relational.PAdjusted),
		"adjusted": digits(first.Terms.Adjusted),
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
	guide := files["tables/README.txt"].String()
	delete(files, "tables/README.txt")
	for name := range files {
		table := strings.TrimSuffix(strings.TrimPrefix(name, "tables/"), ".csv")
		rows := read(t, files, table)
		if !strings.HasPrefix(table, "rv_matrix") {
			checkDescribed(t, guide, table, rows[0])
		}
		for _, cell := range slices.Concat(rows...) {
			if _, err := strconv.ParseFloat(cell, 64); err != nil && strings.IndexAny(cell, "=+-@") == 0 {
				t.Errorf("%s: a spreadsheet would run %q", name, cell)
			}
		}
	}
}

// checkDescribed fails unless the guide's paragraph on a table names each of its columns.
func checkDescribed(t *testing.T, guide, table string, header []string) {
	t.Helper()
	_, rest, _ := strings.Cut(guide, "\n"+table+".csv\n")
	paragraph, _, _ := strings.Cut(rest, "\n\n")
	for _, column := range header {
		numbered := strings.HasPrefix(column, "axis_") || strings.HasPrefix(column, "option_")
		if !numbered && !regexp.MustCompile(`\b`+regexp.QuoteMeta(column)+`\b`).MatchString(paragraph) {
			t.Errorf("README.txt does not name the column %s of %s", column, table)
		}
	}
}

// Scripts may take the columns of release 0.1 by their place, so new ones go at the end.
func TestNewColumnsFollowTheOld(t *testing.T) {
	r := reporttest.Result(reporttest.Shape{Networks: 3, Nodes: 5, Distances: 1, Details: 1, Troubled: true})
	r.Comparisons[0].Shared = 1_000_000
	files := reporttest.Report(t, Reporter{}, r)
	rows := read(t, files, "comparisons")
	old := strings.Fields(`a b distance shared only_a only_b rv rv_cast_only r p p_adjusted permutations dissimilarity
		adjusted weights dispersion_a dispersion_b centroid z rv_h gamma_a gamma_b epsilon delta_a delta_b undefined`)
	if !slices.Equal(rows[0][:len(old)], old) {
		t.Errorf("the header is %q", rows[0])
	}
	for name, want := range map[string][]string{
		"shared":        {"1000000", "4", "4"},
		"only_a":        {"0", "1", "1"},
		"left_out_of_b": {"1", "0", "0"},
		"dominated":     {"false", "true", "true"},
		"z":             {"", "", ""},
	} {
		if got := column(rows, name); !slices.Equal(got, want) {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
	if got, want := column(rows, "rv_high")[0], digits(r.Comparisons[0].RVInterval[1]); got != want {
		t.Errorf("rv_high is %s, want %s", got, want)
	}
	differences := read(t, files, "differences")
	if got, want := column(differences, "difference_low")[2], digits(r.Differences[2].Interval[0]); got != want {
		t.Errorf("difference_low is %s, want %s", got, want)
	}
	levels := slices.Compact(column(read(t, files, "notices"), "level"))
	if !slices.Equal(levels, []string{"warning", "skipped", "assumption"}) {
		t.Errorf("the notices are %q", levels)
	}
}

func TestDistanceMatrixIsSquareAndPlainASCIIHasNoMark(t *testing.T) {
	files := reporttest.Report(t, Reporter{}, &result.Result{Embeddings: []result.Embedding{{
		Network: "book", Measure: result.Measure{Label: "commute"}, Nodes: []string{"-1", "b", "c"},
		Weights: make([]float64, 3), Coordinates: make([][]float64, 3),
		SquaredDistances: [][]float64{{0}, {4, 0}, {8, 5, 0}},
	}}})
	got := files["tables/squared_distances/book_commute.csv"].String()
	if want := "node,'-1,b,c\n'-1,0,4,8\nb,4,0,5\nc,8,5,0\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestANameInAnyDeclaredTableEarnsTheMark(t *testing.T) {
	r := &result.Result{Differences: []result.Difference{{Closer: result.Pair{A: "é"}}}}
	read(t, reporttest.Report(t, Reporter{}, r), "differences")
}

func BenchmarkThousandNetworks(b *testing.B) {
	r := reporttest.Result(reporttest.Shape{Networks: 1000, Nodes: 30, Distances: 1})
	for b.Loop() {
		reporttest.Report(b, Reporter{}, r)
	}
}
