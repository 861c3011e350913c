package script

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"rvf/framework/sdk"
)

func npyFile(kind, fortran, shape string, values any) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': %s, }\n", kind, fortran, shape)
	start := append([]byte(npyMagic), byte(len(header)), 0)
	file, _ := binary.Append(append(start, header...), binary.LittleEndian, values)
	return string(file)
}

func reply(t testing.TB, name, content string, declared sdk.Form) (sdk.Geometry, error) {
	folder := t.TempDir()
	for name := range strings.FieldsSeq(name) {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return readReply(folder, 2, declared)
}

func TestRepliesAsLibrariesWriteThem(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"squared_distances.csv", "0,1.5\r\n2,0\r\n", "[0 1.5; 2 0]"},
		{"distances.csv", "0.0e+00 1.5e+00\n2.0e+00 0.0e+00\n\n", "[0 1.5; 2 0]"},
		{"scalar_products.csv", "\ufeff\"0\"\t\"1.5\"\n2\t0", "[0 1.5; 2 0]"},
		{"distances.csv", "0,NA\n,0\n", "[0 NaN; NaN 0]"},
		{"distances.csv", "0,Inf\nnan,0\n", "[0 +Inf; NaN 0]"},
		{"coordinates.csv", "1\n-2\n", "[1; -2]"},
		{"coordinates.csv", "1,2,3\n4,5,6\n", "[1 2 3; 4 5 6]"},
		{"coordinates.npy", npyFile("<f8", "False", "(2, 3)", []float64{1, 2, 3, 4, 5, 6}), "[1 2 3; 4 5 6]"},
		{"coordinates.npy", npyFile("<f4", "True", "(2, 3)", []float32{1, 4, 2, 5, 3, 6}), "[1 2 3; 4 5 6]"},
		{"coordinates.npy", npyFile("<i8", "False", "(2,)", []int64{1, -2}), "[1; -2]"},
		{"distances.npy", npyFile("<i4", "False", "(2, 2)", []int32{0, 1, 2, 0}), "[0 1; 2 0]"},
		{
			"coordinates.mtx", mtxBanner + " real general\r\n%\r\n2 3 2\r\n2 3 -1.5E0\r\n1 1 .5\r\n",
			"[0.5 0 0; 0 0 -1.5]",
		},
		{"coordinates.mtx", mtxBanner + " integer symmetric\n2 2 2\n1 1 4\n2 1 3", "[4 3; 3 0]"},
		{"coordinates.mtx", mtxBanner + " pattern general\n2 2 1\n1 2\n", "[0 1; 0 0]"},
	} {
		geometry, err := reply(t, c.name, c.content, "")
		if err != nil {
			t.Errorf("%q: %v", c.content, err)
			continue
		}
		got := fmt.Sprintf("%.3g", mat.Formatted(geometry.Matrix, mat.FormatMATLAB()))
		if got != c.want || !strings.HasPrefix(c.name, string(geometry.Form)+".") {
			t.Errorf("%q: got %s %s, want %s", c.content, geometry.Form, got, c.want)
		}
	}
}

func TestWrongReplies(t *testing.T) {
	for _, c := range []struct{ name, content, words string }{
		{"other.csv", "", "wrote no distances.csv"},
		{"distances.csv distances.npy", "", "write only one"},
		{"squared_distances.csv", "0,1\n1,0\n", `"returns: distances"`},
		{"distances.csv", "", "distances.csv"},
		{"distances.csv", "0,1\n", "1 rows for 2 nodes"},
		{"distances.csv", "0,1\n0,1\n1,0\n", "without a header"},
		{"distances.csv", "V1,V2\n0,1\n1,0\n", `distances.csv:1: "V1" is not a number`},
		{"distances.csv", ",0,1\n0,0,1\n1,1,0\n", "index=False"},
		{"distances.csv", "0,1\n1,0,2\n", "distances.csv:2"},
		{"distances.csv", "0,(1+0j)\n1,0\n", "not a number"},
		{"distances.npy", "0,1\n1,0\n", "numpy.save"},
		{"distances.npy", npyFile("<f8", "False", "(2, 2)", []float64{0, 1, 1}), "ends before"},
		{"distances.npy", npyFile("<f8", "False", "(999999999, 999999999)", []float64{}), "999999999 rows"},
		{"distances.npy", npyFile("<f8", "False", "(2, 2, 2)", []float64{}), "one or two dimensions"},
		{"distances.npy", npyFile("<c16", "False", "(2, 2)", []float64{}), "array.real"},
	} {
		if _, err := reply(t, c.name, c.content, sdk.Distances); err == nil || !strings.Contains(err.Error(), c.words) {
			t.Errorf("%s %q: got %v, want %q", c.name, c.content, err, c.words)
		}
	}
}

func TestWrongSparseReplies(t *testing.T) {
	const banner = mtxBanner + " real general\n"
	for content, words := range map[string]string{
		"": "mmwrite",
		"%%MatrixMarket matrix array real general\n": "mmwrite",
		banner:                                  "rows, columns and entries",
		banner + "3 2 0\n":                      "mtx:2: there are 3 rows for 2 nodes",
		banner + "2 999999999999 1\n":           "over the limit",
		banner + "2 99999999 99999999\n1 1 1\n": "there are 1 entries",
		banner + "2 2 1\n0 1 1\n":               "mtx:3: the row must be from 1 to 2",
		banner + "2 2 1\n1 1\n":                 "a row, a column and a value",
		banner + "2 2 1\n1 1 x\n":               "not a number",
		mtxBanner + " real symmetric\n2 3 0\n":  "cannot be 2×3",
	} {
		if _, err := reply(t, "coordinates.mtx", content, ""); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("%q: got %v, want %q", content, err, words)
		}
	}
}

func FuzzMatrixMarket(f *testing.F) {
	f.Add(mtxBanner + " real general\n2 3 1\n1 3 .5\n")
	f.Add(mtxBanner + " pattern symmetric\n2 2 1\n2 1\n")
	f.Fuzz(func(t *testing.T, content string) {
		if geometry, err := reply(t, "coordinates.mtx", content, ""); err == nil {
			if rows, _ := geometry.Matrix.Dims(); rows != 2 {
				t.Errorf("accepted %d rows", rows)
			}
		}
	})
}

func TestRequest(t *testing.T) {
	g := &sdk.Graph{
		Names: []string{"Zoë", "a\nb"}, Weights: []float64{1.0 / 3, 2.0 / 3},
		Edges: []sdk.Edge{{From: 1, To: 0, Weight: 1e-300}, {From: 1, To: 1, Weight: 2}},
	}
	for directed, adjacency := range map[bool]string{false: "0,1e-300\n1e-300,2\n", true: "0,0\n1e-300,2\n"} {
		folder := t.TempDir()
		g.Directed = directed
		if err := writeRequestAs("csv", folder, g, sdk.Options{"Steps": []any{1.0}}); err != nil {
			t.Fatal(err)
		}
		for name, want := range map[string]string{
			"adjacency.csv": adjacency, "weights.csv": "0.3333333333333333\n0.6666666666666666\n",
			"names.txt": "Zoë\na b\n", "options.json": `{"Steps":[1]}` + "\n",
		} {
			if got, _ := os.ReadFile(filepath.Join(folder, name)); string(got) != want {
				t.Errorf("%s: got %q, want %q", name, got, want)
			}
		}
	}
}

func FuzzNPY(f *testing.F) {
	f.Add([]byte(npyFile("<f8", "False", "(2, 2)", []float64{0, 1, 1, 0})))
	f.Add([]byte(npyFile("<i4", "True", "(2,)", []int32{0, 1})))
	f.Fuzz(func(t *testing.T, file []byte) {
		if matrix, err := readNPY(bytes.NewReader(file), shape{nodes: 2}); err == nil {
			if rows, columns := matrix.Dims(); rows != 2 || columns != 2 {
				t.Errorf("accepted %d×%d", rows, columns)
			}
		}
	})
}

func FuzzCSV(f *testing.F) {
	f.Add("0,1\n1,0\n")
	f.Add("\"0\" NA\r1 0")
	f.Fuzz(func(t *testing.T, content string) {
		if geometry, err := reply(t, "distances.csv", content, ""); err == nil {
			if rows, columns := geometry.Matrix.Dims(); rows != 2 || columns != 2 {
				t.Errorf("accepted %d×%d", rows, columns)
			}
		}
	})
}
