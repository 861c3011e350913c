// Package npy reads an array of numbers as numpy.save writes it: a magic word,
// a version, a header's length, a Python dictionary, and the raw values.
package npy

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	magic     = "\x93NUMPY"
	maxHeader = 1 << 16
	blockSize = 8 << 10 // values read at a time
)

var errNotNPY = errors.New("this is not an array of numbers as numpy.save writes it")

// Header describes an array.
type Header struct {
	Shape []int
	// ByColumn is set where the values run column after column.
	ByColumn bool

	bigEndian bool
	width     int // bytes in a value
	decode    func(values []float64, stored []byte)
}

// ReadHeader reads what comes before the values.
func ReadHeader(in io.Reader) (*Header, error) {
	dictionary, err := readDictionary(in)
	if err != nil {
		return nil, err
	}
	field := func(name, pattern string) []string {
		return regexp.MustCompile(`['"]` + name + `['"]:\s*` + pattern).FindStringSubmatch(dictionary)
	}
	kind := field("descr", `['"]([<>|=])([^'"]*)`)
	order := field("fortran_order", `(True|False)`)
	shape := field("shape", `\(((?:\d{1,9}L?(?:,\s*|\)))*)`)
	if kind == nil || order == nil || shape == nil {
		return nil, errNotNPY
	}
	h := &Header{ByColumn: order[1] == "True", bigEndian: kind[1] == ">", decode: decoder(kind[2])}
	if h.decode == nil {
		return nil, fmt.Errorf("the values have the type %.20q; "+
			"save array.astype(float), or array.real if it is complex",
			kind[1]+kind[2])
	}
	h.width = int(kind[2][1] - '0')
	for size := range strings.FieldsFuncSeq(shape[1], func(r rune) bool { return r < '0' || r > '9' }) {
		count, _ := strconv.Atoi(size) // the pattern allows only digits
		h.Shape = append(h.Shape, count)
	}
	return h, nil
}

func readDictionary(in io.Reader) (string, error) {
	start := make([]byte, len(magic)+2)
	if _, err := io.ReadFull(in, start); err != nil || !strings.HasPrefix(string(start), magic) {
		return "", errNotNPY
	}
	var length [4]byte
	lengthBytes := length[:]
	if version := start[len(magic)]; version == 1 {
		lengthBytes = length[:2]
	}
	if _, err := io.ReadFull(in, lengthBytes); err != nil {
		return "", errNotNPY
	}
	dictionary := make([]byte, min(binary.LittleEndian.Uint32(length[:]), maxHeader))
	if _, err := io.ReadFull(in, dictionary); err != nil || len(dictionary) == maxHeader {
		return "", errNotNPY
	}
	return string(dictionary), nil
}

// ReadValues fills values with the next ones in the file.
func (h *Header) ReadValues(in io.Reader, values []float64) error {
	buffer := make([]byte, min(blockSize, len(values))*h.width)
	for block := range slices.Chunk(values, blockSize) {
		stored := buffer[:len(block)*h.width]
		if _, err := io.ReadFull(in, stored); err != nil {
			return fmt.Errorf("the file ends before its values do, so it is cut short (%w); save or copy it again", err)
		}
		if h.bigEndian {
			for value := range slices.Chunk(stored, h.width) {
				slices.Reverse(value)
			}
		}
		h.decode(block, stored)
	}
	return nil
}

// decoder returns nil for a type that is no real number.
func decoder(kind string) func(values []float64, stored []byte) {
	switch kind {
	case "f8":
		return func(values []float64, stored []byte) { // the usual type, without a copy between
			for i := range values {
				values[i] = math.Float64frombits(binary.LittleEndian.Uint64(stored[8*i:]))
			}
		}
	case "f4":
		return decode[float32]
	case "i8":
		return decode[int64]
	case "i4":
		return decode[int32]
	case "i2":
		return decode[int16]
	case "i1":
		return decode[int8]
	case "u8":
		return decode[uint64]
	case "u4":
		return decode[uint32]
	case "u2":
		return decode[uint16]
	case "u1", "b1":
		return decode[uint8]
	}
	return nil
}

type number interface {
	float32 | int64 | int32 | int16 | int8 | uint64 | uint32 | uint16 | uint8
}

func decode[T number](values []float64, stored []byte) {
	numbers := make([]T, len(values))
	_, _ = binary.Decode(stored, binary.LittleEndian, numbers) // the lengths agree
	for i, value := range numbers {
		values[i] = float64(value)
	}
}
