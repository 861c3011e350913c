package wire

import (
	"bytes"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"rvf/framework/linalg"
)

func TestSparseCoordinatesTravelWholeOrAreRefused(t *testing.T) {
	want := linalg.CollectSparse(3, 5, func(add func(row, column int32, value float64)) {
		add(2, 4, -1)
		add(0, 1, 0.5)
		add(2, 0, 7)
	})
	header := HeaderOf(want, true)
	var sent bytes.Buffer
	if err := WriteMatrix(&sent, header, want); err != nil || uint64(sent.Len()) != Bytes(header) {
		t.Fatalf("wrote %d bytes of %d: %v", sent.Len(), Bytes(header), err)
	}
	if got, err := ReadMatrix(bytes.NewReader(sent.Bytes()), header); err != nil || !mat.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
	for words, data := range map[string][]byte{
		"unexpected EOF":                  sent.Bytes()[:sent.Len()-1],
		"a row has -1 entries":            append([]byte{255, 255, 255, 255}, sent.Bytes()[4:]...),
		"2147483649 entries, and 3 were ": append([]byte{255, 255, 255, 127}, sent.Bytes()[4:]...),
	} {
		if _, err := ReadMatrix(bytes.NewReader(data), header); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want %q", err, words)
		}
	}
}

func TestImpossibleSizesAreRefused(t *testing.T) {
	for _, header := range []*GeometryHeader{
		{Sparse: true, Rows: 3, Columns: 5, Entries: 16},
		{Sparse: true, Rows: 1 << 20, Columns: 1 << 20, Entries: 1 << 31},
		{Sparse: true, Rows: 3, Columns: 1 << 40, Entries: 3},
		{Rows: 3, Columns: 1 << 30, Entries: 1 << 30},
	} {
		if CheckSize(header) == nil {
			t.Errorf("%v passed", header)
		}
	}
}
