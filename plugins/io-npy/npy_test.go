package ionpy

import (
	"encoding/binary"
	"fmt"
	"math"
	"testing"

	"rvf/plugins/internal/readertest"
)

func file(kind, byColumn, shape string, values any) string {
	header := fmt.Sprintf("{'descr': '%s', 'fortran_order': %s, 'shape': (%s), }\n", kind, byColumn, shape)
	content := append(binary.LittleEndian.AppendUint16([]byte("\x93NUMPY\x01\x00"), uint16(len(header))), header...)
	var order binary.ByteOrder = binary.LittleEndian
	if kind[0] == '>' {
		order = binary.BigEndian
	}
	content, _ = binary.Append(content, order, values)
	return string(content)
}

func square(values ...float64) string {
	return file("<f8", "False", fmt.Sprintf("%v, %[1]v", math.Sqrt(float64(len(values)))), values)
}

var nan = math.NaN()

var cases = []readertest.Case{
	{Name: "symmetric", Content: square(0, 2.5, 2.5, 1), Edges: "2-1=2.5 2-2=1"},
	{Name: "rows are sources", Content: square(0, 2, 0, 0), Edges: "1>2=2"},
	{Name: "by column", Content: file("<f4", "True", "2, 2", []float32{0, 2, 0, 0}), Edges: "2>1=2"},
	{Name: "big-endian", Content: file(">i2", "False", "2, 2", []int16{0, 300, 300, 0}), Edges: "2-1=300"},
	{Name: "booleans", Content: file("|b1", "False", "2, 2", []bool{false, true, true, false}), Edges: "2-1=1"},
	{Name: "missing diagonal", Content: square(nan, 2, 2, math.Inf(1)), Edges: "2-1=2"},
	{Name: "missing node", Content: square(0, nan, 2, nan, 0, nan, 2, nan, 0), Edges: "3-1=2"},

	{Name: "missing cell", Content: square(0, nan, 2, 0), Error: "row 1…NaN in column 2"},
	{Name: "not square", Content: file("<f8", "False", "1, 2", []float64{0, 1}), Error: "[1 2]…square"},
	{Name: "stack", Content: file("<f8", "False", "1, 1, 1", []float64{1}), Error: "[1 1 1]…file of its own"},
	{Name: "objects", Content: file("|O", "False", "1, 1", []byte{}), Error: `"|O"…astype`},
	{Name: "cut short", Content: file("<f8", "False", "2, 2", []float64{1}), Error: "cut short"},
	{Name: "promises much", Content: file("<f8", "False", "20000, 20000", []float64{1}), Error: "cut short"},
	{Name: "too large", Content: file("<f8", "False", "20001, 20001", []float64{1}), Error: "limit of 20,000"},
	{Name: "text", Content: "0,1\n1,0\n", Error: "numpy.save"},
}

func TestRead(t *testing.T) { readertest.Run(t, Plugin{}, cases) }

func TestOneTriangleIsAnAssumption(t *testing.T) {
	n, err := readertest.Read(t, Plugin{}, readertest.File(t, square(0, 2, 0, 0)), nil)
	if err != nil || len(n.Assumptions) != 1 {
		t.Errorf("got %+v, %v", n, err)
	}
}

func FuzzRead(f *testing.F) { readertest.Fuzz(f, Plugin{}, cases, nil) }
