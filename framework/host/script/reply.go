package script

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"rvf/framework/internal/wire"
	"rvf/framework/read/table"
	"rvf/framework/sdk"
	"rvf/internal/advice"
)

const bareNumbers = "write bare numbers, without a header or row names " +
	`(pandas: header=False, index=False; R: write.table with sep = ",", row.names = FALSE, col.names = FALSE)`

// replyFiles lists the matrices in a folder. A file's name says its form.
func replyFiles(folder string) []string {
	var names []string
	for _, form := range []sdk.Form{sdk.SquaredDistances, sdk.Distances, sdk.ScalarProducts, sdk.Coordinates} {
		for _, name := range []string{string(form) + ".csv", string(form) + ".npy", string(form) + ".mtx"} {
			if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
				names = append(names, name)
			}
		}
	}
	return names
}

func readReply(folder string, n int, declared sdk.Form) (sdk.Geometry, error) {
	names := replyFiles(folder)
	switch {
	case len(names) == 0:
		problem := fmt.Errorf("the script wrote no %s.csv or .npy", cmp.Or(declared, sdk.SquaredDistances))
		return sdk.Geometry{}, advice.With(problem, "write it into the folder that is the script's last argument")
	case len(names) > 1:
		return sdk.Geometry{}, fmt.Errorf("the script wrote %s; write only one", strings.Join(names, " and "))
	}
	name := names[0]
	form := sdk.Form(strings.TrimSuffix(name, filepath.Ext(name)))
	if declared != "" && form != declared {
		problem := fmt.Errorf(`the script wrote %s, but is declared with "returns: %s"`, name, declared)
		return sdk.Geometry{}, advice.With(problem, "name the file for what it holds, and declare the same")
	}
	read := readCSV
	switch filepath.Ext(name) {
	case ".npy":
		read = readNPYFile
	case ".mtx":
		read = readMatrixMarket
	}
	matrix, err := read(filepath.Join(folder, name), shape{n, form == sdk.Coordinates})
	if located, ok := errors.AsType[*sdk.Error](err); ok && located.Line > 0 {
		name += ":" + strconv.Itoa(located.Line)
	}
	if err != nil {
		return sdk.Geometry{}, fmt.Errorf("%s: %w", name, err)
	}
	return sdk.Geometry{Form: form, Matrix: matrix}, nil
}

// shape is what a reply must have: a row for each node, and as many columns unless they are free.
type shape struct {
	nodes       int
	freeColumns bool
}

func (s shape) checkColumns(columns int) error {
	limit := wire.MaxCoordinates(uint64(s.nodes))
	if s.freeColumns && (columns < 1 || uint64(columns) > limit) {
		return fmt.Errorf("there are %d coordinates for each node; give from 1 to %d", columns, limit)
	}
	if !s.freeColumns && columns != s.nodes {
		return fmt.Errorf("there are %d columns for %d nodes", columns, s.nodes)
	}
	return nil
}

// readCSV takes R's NA and pandas's empty cell for NaN, which the host's check reports with the nodes' names.
func readCSV(path string, want shape) (mat.Matrix, error) {
	rows, err := table.Open(path, table.Options{Spaces: true, Decimal: "point"})
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	if len(rows.Titles) > 0 {
		return nil, sdk.Errorf(rows.Titles[0].Line, "this row is unlike the others; %s", bareNumbers)
	}
	var matrix *mat.Dense
	count := 0
	for ; rows.Next(); count++ {
		if count == 0 {
			if err := want.checkColumns(len(rows.Cells)); err != nil {
				return nil, fmt.Errorf("%w; %s", err, bareNumbers)
			}
			matrix = mat.NewDense(want.nodes, len(rows.Cells), nil)
		}
		if count == want.nodes {
			return nil, fmt.Errorf("there are more rows than the %d nodes; %s", want.nodes, bareNumbers)
		}
		row := matrix.RawRowView(count)
		if len(rows.Cells) != len(row) {
			return nil, sdk.Errorf(rows.Line, "this row has %d numbers, and the first has %d",
				len(rows.Cells), len(row))
		}
		for j, cell := range rows.Cells {
			if len(cell) == 0 || string(cell) == "NA" {
				row[j] = math.NaN()
				continue
			}
			row[j], err = strconv.ParseFloat(string(cell), 64)
			if errors.Is(err, strconv.ErrSyntax) {
				return nil, sdk.Errorf(rows.Line, "%.40q is not a number; %s", cell, bareNumbers)
			}
		}
	}
	if rows.Err() == nil && count < want.nodes {
		return nil, fmt.Errorf("there are %d rows for %d nodes", count, want.nodes)
	}
	return matrix, rows.Err()
}
