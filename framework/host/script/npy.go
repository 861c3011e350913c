package script

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"

	"gonum.org/v1/gonum/mat"

	"rvf/framework/read/npy"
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
	start := binary.LittleEndian.AppendUint16([]byte(npyMagic), uint16(length))
	return fmt.Appendf(start, "%-*s\n", length-1, dictionary)
}

func readNPYFile(path string, want shape) (mat.Matrix, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readNPY(bufio.NewReader(file), want)
}

func readNPY(in io.Reader, want shape) (mat.Matrix, error) {
	header, err := npy.ReadHeader(in)
	if err != nil {
		return nil, err
	}
	if len(header.Shape) != 1 && len(header.Shape) != 2 {
		return nil, errors.New("this is not an array of one or two dimensions")
	}
	rows, columns := header.Shape[0], 1
	if len(header.Shape) == 2 {
		columns = header.Shape[1]
	}
	if rows != want.nodes {
		return nil, fmt.Errorf("there are %d rows for %d nodes", rows, want.nodes)
	}
	if err := want.checkColumns(columns); err != nil {
		return nil, err
	}
	values := make([]float64, rows*columns)
	if err := header.ReadValues(in, values); err != nil {
		return nil, err
	}
	if header.ByColumn {
		return mat.NewDense(columns, rows, values).T(), nil
	}
	return mat.NewDense(rows, columns, values), nil
}
