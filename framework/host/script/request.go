package script

import (
	"bufio"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"rvf/framework/internal/wire"
	"rvf/framework/sdk"
)

// writeRequestAs writes the files that a script finds, with the network as csv, npy or mtx.
// Errors of single writes stay in the bufio.Writer, whose Flush returns them.
func writeRequestAs(format, folder string, g *sdk.Graph, options sdk.Options) error {
	encoded, err := json.Marshal(options)
	write := func(name string, fill func(*bufio.Writer)) {
		if err == nil {
			err = writeFile(filepath.Join(folder, name), fill)
		}
	}
	write("options.json", func(w *bufio.Writer) { _, _ = w.Write(append(encoded, '\n')) })
	write("names.txt", func(w *bufio.Writer) {
		oneLine := strings.NewReplacer(
			"\n", " ", "\r", " ", "\v", " ", "\f", " ", "\u0085", " ", "\u2028", " ", "\u2029", " ")
		for _, name := range g.Names {
			_, _ = w.WriteString(oneLine.Replace(name) + "\n")
		}
	})
	write("weights.csv", func(w *bufio.Writer) {
		for i := range g.Weights {
			writeCSVRow(w, g.Weights[i:i+1])
		}
	})
	switch format {
	case "mtx":
		write("adjacency.mtx", func(w *bufio.Writer) { writeMatrixMarket(w, g) })
	case "npy":
		write("weights.npy", func(w *bufio.Writer) {
			_, _ = w.Write(npyHeader(g.Len()))
			_ = wire.WriteArray(w, g.Weights)
		})
		write("adjacency.npy", func(w *bufio.Writer) {
			_, _ = w.Write(npyHeader(g.Len(), g.Len()))
			eachRow(g, func(row []float64) { _ = wire.WriteArray(w, row) })
		})
	default:
		write("adjacency.csv", func(w *bufio.Writer) { eachRow(g, func(row []float64) { writeCSVRow(w, row) }) })
	}
	return err
}

func writeFile(path string, fill func(*bufio.Writer)) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	w := bufio.NewWriterSize(file, 64<<10)
	fill(w)
	return errors.Join(w.Flush(), file.Close())
}

// eachRow gives the rows of the adjacency matrix without holding it.
func eachRow(g *sdk.Graph, use func(row []float64)) {
	leaving := make([][]sdk.Edge, g.Len())
	for _, e := range g.Edges {
		leaving[e.From] = append(leaving[e.From], e)
		if !g.Directed {
			leaving[e.To] = append(leaving[e.To], sdk.Edge{From: e.To, To: e.From, Weight: e.Weight})
		}
	}
	row := make([]float64, g.Len())
	for _, edges := range leaving {
		clear(row)
		for _, e := range edges {
			row[e.To] = e.Weight
		}
		use(row)
	}
}

func writeCSVRow(w *bufio.Writer, row []float64) {
	line := w.AvailableBuffer()
	for _, value := range row {
		if value == 0 {
			line = append(line, '0', ',')
		} else {
			line = append(strconv.AppendFloat(line, value, 'g', -1, 64), ',')
		}
	}
	line[len(line)-1] = '\n'
	_, _ = w.Write(line)
}
