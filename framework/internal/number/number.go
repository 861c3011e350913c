// Package number reads a number as programs write it.
package number

import (
	"math"
	"strconv"
	"strings"
)

// Parse reads a finite decimal or hexadecimal number, with a point.
func Parse(text string) (float64, bool) {
	text = strings.TrimSpace(text)
	if text == "" || text[0] > '9' || strings.Contains(text, "_") { // spares words the cost of an error
		return 0, false
	}
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil && !math.IsInf(value, 0) && !math.IsNaN(value)
}
