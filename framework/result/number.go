package result

import (
	"math"
	"strconv"
)

// Number is a value that may be infinite or undefined. JSON has null for both,
// which reads back as NaN.
type Number float64

// None returns the undefined Number.
func None() Number { return Number(math.NaN()) }

// Defined reports whether the number is finite.
func (n Number) Defined() bool { return !math.IsNaN(float64(n - n)) }

// MarshalJSON implements json.Marshaler.
func (n Number) MarshalJSON() ([]byte, error) { return n.appendJSON(nil), nil }

func (n Number) appendJSON(b []byte) []byte {
	if !n.Defined() {
		return append(b, "null"...)
	}
	return strconv.AppendFloat(b, float64(n), 'g', -1, 64)
}

// UnmarshalJSON implements json.Unmarshaler.
func (n *Number) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		*n = None()
		return nil
	}
	value, err := strconv.ParseFloat(string(text), 64)
	*n = Number(value)
	return err
}
