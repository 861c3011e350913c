package result

import (
	"encoding/json"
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

// Interval is a 95% interval: its lower end, then its upper. JSON has null for an undefined one.
type Interval [2]Number

// NoInterval returns the undefined Interval.
func NoInterval() Interval { return Interval{None(), None()} }

// Defined reports whether both ends are finite.
func (v Interval) Defined() bool { return v[0].Defined() && v[1].Defined() }

// MarshalJSON implements json.Marshaler.
func (v Interval) MarshalJSON() ([]byte, error) { return v.appendJSON(nil), nil }

func (v Interval) appendJSON(b []byte) []byte {
	if !v.Defined() {
		return append(b, "null"...)
	}
	b = v[0].appendJSON(append(b, '['))
	b = v[1].appendJSON(append(b, ','))
	return append(b, ']')
}

// UnmarshalJSON implements json.Unmarshaler.
func (v *Interval) UnmarshalJSON(text []byte) error {
	*v = NoInterval()
	if string(text) == "null" {
		return nil
	}
	return json.Unmarshal(text, (*[2]Number)(v))
}
