package script

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"rvf/framework/internal/wire"
)

// NumPy's format, version 1.0: this magic, the header's length as a uint16, a
// Python dictionary, and the raw values.
const (
	npyMagic = "\x93NUMPY\x01\x00"
	// npyDataOffset is fixed in the files that rvf writes, for languages without a reader.
	npyDataOffset = 128
)

func npyHeader(dimensions ...int) []byte {
	var shape string
	for _, d := range dimensions {
		shape += strconv.Itoa(d) + ", "
	}
	const length = npyDataOffset - len(npyMagic) - 2
	dictionary := "{'descr': '<f8', 'fortran_order': False, 'shape': (" + shape + "), }"
	return fmt.Appendf(binary.LittleEndian.AppendUint16([]byte(npyMagic), uint16(length)), "%-*s\n", length-1, dictionary)
}

func readNPYFile(path string, want shape) (mat.Matrix, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readNPY(bufio.NewReader(file), want)
}

var errNotNPY = errors.New("this is not an array of one or two dimensions as numpy.save writes it")

func readNPY(in io.Reader, want shape) (mat.Matrix, error) {
	start := make([]byte, len(npyMagic)+2)
	if _, err := io.ReadFull(in, start); err != nil || !strings.HasPrefix(string(start), npyMagic) {
		return nil, errNotNPY
	}
	header := make([]byte, binary.LittleEndian.Uint16(start[len(npyMagic):]))
	if _, err := io.ReadFull(in, header); err != nil {
		return nil, errNotNPY
	}
	field := func(name, pattern string) []string {
		return regexp.MustCompile(`['"]` + name + `['"]:\s*` + pattern).FindStringSubmatch(string(header))
	}
	kind, order, size := field("descr", `['"]([^'"]*)`), field("fortran_order", `(True|False)`), field("shape", `\((\d{1,9}),\s*(\d{1,9})?,?\s*\)`)
	if kind == nil || order == nil || size == nil {
		return nil, errNotNPY
	}
	rows, _ := strconv.Atoi(size[1])
	columns, err := strconv.Atoi(size[2])
	if err != nil {
		columns = 1
	}
	if rows != want.nodes {
		return nil, fmt.Errorf("there are %d rows for %d nodes", rows, want.nodes)
	}
	if err := want.checkColumns(columns); err != nil {
		return nil, err
	}
	values := make([]float64, rows*columns)
	switch kind[1] {
	case "<f8":
		err = wire.ReadArray(in, values)
	case "<f4":
		err = convert[float32](in, values, rows)
	case "<i8":
		err = convert[int64](in, values, rows)
	case "<i4":
		err = convert[int32](in, values, rows)
	default:
		return nil, fmt.Errorf("the values have the type %.20q; save array.astype(float), or array.real if it is complex", kind[1])
	}
	if err != nil {
		return nil, fmt.Errorf("the file ends before its %d×%d values do", rows, columns)
	}
	if order[1] == "True" {
		return mat.NewDense(columns, rows, values).T(), nil
	}
	return mat.NewDense(rows, columns, values), nil
}

// convert reads so many values at a time.
func convert[T float32 | int32 | int64](in io.Reader, values []float64, step int) error {
	stored := make([]T, step)
	for ; len(values) > 0; values = values[step:] {
		if err := binary.Read(in, binary.LittleEndian, stored); err != nil {
			return err
		}
		for i, value := range stored {
			values[i] = float64(value)
		}
	}
	return nil
}
