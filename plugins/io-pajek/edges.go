package iopajek

import (
	"bytes"
	"strconv"

	"rvf/framework/read/builder"
	"rvf/framework/sdk"
)

// readEdge reads "1 2 0.5", where the weight may be left out, and settings such as "c Blue" may follow.
func (p *parser) readEdge() error {
	words := p.words
	if relation, found := bytes.CutSuffix(words[0], []byte{':'}); found { // as in "2: 1 5"
		p.relations[string(relation)], words = true, words[1:]
	}
	if len(words) < 2 {
		return sdk.Errorf(p.line, "the edge lacks its source or its target; give it both, separated by a space")
	}
	if err := p.join(words[0], words[1]); err != nil {
		return err
	}
	if rest := words[2:]; len(rest) > 0 && !isSetting(rest) {
		p.network.SetText(p.network.Attribute("weight"), string(rest[0]))
	}
	return nil
}

// isSetting recognises a drawing's setting with its value, periods such as [1-3], and a comment.
func isSetting(words [][]byte) bool {
	if words[0][0] <= '9' {
		return words[0][0] == '%'
	}
	switch string(bytes.ToLower(words[0])) {
	case "w", "c", "p", "s", "a", "ap", "l", "lp", "lr", "lphi", "lc", "la", "fos", "font",
		"h1", "h2", "a1", "a2", "k1", "k2":
		return len(words) > 1
	}
	return words[0][0] == '['
}

// readList reads a vertex and then its neighbours. Pajek ignores a minus sign.
func (p *parser) readList() error {
	for _, neighbour := range p.words[1:] {
		if err := p.join(p.words[0], bytes.TrimPrefix(neighbour, []byte{'-'})); err != nil {
			return err
		}
	}
	return nil
}

func (p *parser) join(source, target []byte) error {
	from, err := p.vertex(source)
	if err != nil {
		return err
	}
	to, err := p.vertex(target)
	if err != nil {
		return err
	}
	p.network.Join(from, to, p.line)
	p.network.SetDirected(p.directed)
	return nil
}

// matrix is a *Matrix section being read. A row may run over several lines.
type matrix struct {
	line     int
	values   []float64
	rowLines []int
}

// matrixShape is a square, or a rectangle from the first kind of node to the second.
func (p *parser) matrixShape() (rows, columns int) {
	nodes := len(p.network.Nodes)
	if p.firstKind > 0 && p.firstKind < nodes {
		return p.firstKind, nodes - p.firstKind
	}
	return nodes, nodes
}

func (p *parser) readCells() error {
	m := p.matrix
	_, columns := p.matrixShape()
	for _, word := range p.words {
		value, err := strconv.ParseFloat(string(word), 64)
		if err != nil {
			return sdk.Errorf(p.line, "%.60q is not a number; correct it, or write 0 where there is no edge", word)
		}
		if len(m.values) == len(m.rowLines)*columns {
			m.rowLines = append(m.rowLines, p.line)
		}
		m.values = append(m.values, value)
	}
	return nil
}

// endMatrix adds the edges of the matrix that was being read, if any.
func (p *parser) endMatrix() error {
	m, n := p.matrix, &p.network
	if m == nil {
		return nil
	}
	p.matrix, p.readRow = nil, p.refuseRow
	rows, columns := p.matrixShape()
	if len(m.values) != rows*columns {
		return sdk.Errorf(m.line, "the matrix has %d values for %d rows and %d columns; "+
			"write 0 wherever there is no edge",
			len(m.values), rows, columns)
	}
	if rows == len(n.Nodes) {
		return builder.Matrix{Size: rows, Values: m.values, Lines: m.rowLines}.AddTo(n, p.options)
	}
	weight := n.Attribute("weight")
	for i, value := range m.values {
		if value != 0 {
			n.Join(int32(i/columns), int32(rows+i%columns), m.rowLines[i/columns])
			n.SetDirected(false)
			n.SetText(weight, strconv.FormatFloat(value, 'g', -1, 64)) // which notices NaN
		}
	}
	return nil
}
