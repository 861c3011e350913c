package table

import (
	"bytes"
	"cmp"
	"strings"

	"golang.org/x/text/unicode/norm"

	"rvf/framework/internal/number"
	"rvf/framework/read/fault"
)

// Numbers reads the numbers of one column. Unless the decimal mark was given,
// it takes a lone point or comma for one, and Doubt then says if that was safe.
type Numbers struct {
	// Durations says that ParseQuantity has read one.
	Durations bool

	decimal byte // 0 if not given
	// The whole numbers without a mark. One of four digits shows that thousands are not marked.
	sawInteger, sawThousands bool
	point, comma             evidence
	grouped                  cellAt // the first number that surely has marks between thousands
}

// evidence holds the first numbers in which a mark is surely decimal (1,5) and
// in which it may separate thousands (1,500).
type evidence struct{ sure, unsure cellAt }

type cellAt struct {
	text string
	line int
}

func (c *cellAt) keepFirst(text []byte, line int) {
	if c.text == "" {
		*c = cellAt{string(text), line}
	}
}

// NewNumbers returns a reader for one column of the table.
func (l *Layout) NewNumbers() *Numbers {
	n := &Numbers{}
	switch l.decimal {
	case "point":
		n.decimal = '.'
	case "comma":
		n.decimal = ','
	}
	return n
}

// IsNumber reports whether a cell is a finite number with either decimal mark.
func IsNumber(cell string) bool {
	_, ok := new(Numbers).Parse([]byte(cell), 0)
	return ok
}

// Parse returns a cell's value, and whether it is a finite number.
func (n *Numbers) Parse(cell []byte, line int) (float64, bool) {
	const exactDigits = 15
	whole := 0
	for _, c := range cell {
		c -= '0'
		if c > 9 || len(cell) > exactDigits {
			return n.parseMarked(cell, line)
		}
		whole = 10*whole + int(c)
	}
	n.sawInteger = n.sawInteger || len(cell) > 0
	n.sawThousands = n.sawThousands || whole >= 1000
	return float64(whole), len(cell) > 0
}

func (n *Numbers) parseMarked(cell []byte, line int) (float64, bool) {
	if c := cell[0]; c >= 0x80 { // full-width digits
		cell = norm.NFKC.Bytes(cell)
	} else if c > '9' {
		return 0, false
	}
	if n.decimal != 0 {
		return parseWith(cell, n.decimal)
	}
	mark, seen := byte('.'), &n.point
	if bytes.IndexByte(cell, ',') >= 0 {
		mark, seen = ',', &n.comma
	}
	at := bytes.IndexByte(cell, mark)
	if at != bytes.LastIndexByte(cell, mark) || mark == ',' && bytes.IndexByte(cell, '.') >= 0 {
		value, ok := parseWith(cell, '.')
		if !ok {
			value, ok = parseWith(cell, ',')
		}
		if ok {
			n.grouped.keepFirst(cell, line)
		}
		return value, ok
	}
	value, ok := parseWith(cell, mark)
	switch {
	case !ok || at < 0:
	case maySeparateThousands(cell, at):
		seen.unsure.keepFirst(cell, line)
	default:
		seen.sure.keepFirst(cell, line)
	}
	return value, ok
}

// maySeparateThousands reports whether the mark at an index has one to three digits before it and three after.
func maySeparateThousands(cell []byte, at int) bool {
	leading := at <= 3 && IsDigits(string(cell[:at])) && cell[0] != '0'
	return leading && len(cell) == at+4 && IsDigits(string(cell[at+1:]))
}

// parseWith reads a number whose decimal mark is known. The other mark, an
// apostrophe or a space may then stand between groups of three digits.
func parseWith(cell []byte, decimal byte) (float64, bool) {
	var room [40]byte
	plain, fraction := room[:0], false
	for len(cell) > 0 {
		c := cell[0]
		if size := groupMark(cell); c != decimal && size > 0 {
			cell = cell[size:]
			digits := len(cell) - len(bytes.TrimLeft(cell, "0123456789"))
			if fraction || digits != 3 || len(plain) == 0 || plain[0] == '0' {
				return 0, false
			}
			continue
		}
		if c == decimal {
			c, fraction = '.', true
		}
		plain, cell = append(plain, c), cell[1:]
	}
	return number.Parse(string(plain))
}

// groupMark returns the length of the thousands mark that starts text, or 0.
func groupMark(text []byte) int {
	if text[0] < '0' || text[0] >= 0x80 {
		for _, mark := range [...]string{".", ",", "'", " ", "\u00a0", "\u202f", "’"} {
			if bytes.HasPrefix(text, []byte(mark)) {
				return len(mark)
			}
		}
	}
	return 0
}

// IsDigits reports whether text is a whole number without a sign.
func IsDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// Doubt returns an error if the numbers read so far can be taken in two ways.
// It offers cure, if any, beside the change to the file.
func (n *Numbers) Doubt(cure string) error {
	point, comma := cmp.Or(n.point.sure, n.point.unsure), cmp.Or(n.comma.sure, n.comma.unsure)
	var doubtful cellAt
	switch {
	case n.grouped.text != "" && cmp.Or(n.point.unsure, n.comma.unsure).text != "":
		doubtful = cmp.Or(n.point.unsure, n.comma.unsure)
	case point.text != "" && comma.text != "":
		// 1.5 beside 2,5 is untidy but clear.
		doubtful = cmp.Or(n.comma.unsure, n.point.unsure)
	case n.comma.sure.text == "" && comma.text != "":
		doubtful = comma
	case n.point.sure.text == "" && n.sawInteger && !n.sawThousands:
		doubtful = point
	}
	if doubtful.text == "" {
		return nil
	}
	return fault.Errorf(doubtful.line, "the mark in %q may be decimal or may separate thousands; "+
		"write the column without thousands marks and with another number of decimals than three%s",
		doubtful.text, cure)
}

// DecimalComma reports whether a comma was read as a decimal mark.
func (n *Numbers) DecimalComma() bool { return n.decimal == ',' || n.comma.sure.text != "" }
