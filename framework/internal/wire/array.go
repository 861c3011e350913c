// Arrays travel as they lie in memory, so big-endian processors are left out.
//go:build !(mips || mips64 || ppc64 || s390x)

package wire

import (
	"io"
	"unsafe"

	"rvf/framework/graph"
)

// Element is what raw arrays hold.
type Element interface {
	byte | bool | int32 | float64 | graph.Edge
}

// WriteArray writes values as raw little-endian bytes.
func WriteArray[T Element](w io.Writer, values []T) error {
	_, err := w.Write(bytesOf(values))
	return err
}

// ReadArray fills values from raw little-endian bytes.
func ReadArray[T Element](r io.Reader, values []T) error {
	raw := bytesOf(values)
	_, err := io.ReadFull(r, raw)
	if _, ok := any(values).([]bool); ok {
		for i, b := range raw {
			raw[i] = min(b, 1)
		}
	}
	return truncated(err)
}

func bytesOf[T Element](values []T) []byte {
	var element T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(element)))
}
