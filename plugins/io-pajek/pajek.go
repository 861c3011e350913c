// Package iopajek reads Pajek's networks and projects.
package iopajek

import (
	"bytes"
	"cmp"
	"context"
	"strconv"
	"strings"

	"rvf/framework/read/builder"
	"rvf/framework/read/textfile"
	"rvf/framework/sdk"
	"rvf/internal/english"
)

// maxVertices bounds the work that the single line *Vertices can ask for.
const maxVertices = 2_000_000

// Plugin is the reader "pajek".
type Plugin struct{}

// Info describes the reader.
func (Plugin) Info() sdk.Info {
	return sdk.Info{
		Name:       "pajek",
		Version:    sdk.Version,
		Summary:    "Pajek's arcs, edges, lists and matrices",
		Extensions: []string{".net", ".paj", ".pajek"},
		Concurrent: true,
		Options:    []sdk.Option{sdk.EncodingOption()},
	}
}

// Read reads the file's one network, and skips the partitions and vectors of a project.
func (Plugin) Read(ctx context.Context, path string, options sdk.Options) (*sdk.Network, error) {
	file, err := textfile.Open(path, options.String("encoding"))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	p := &parser{options: options, relations: map[string]bool{}}
	p.readRow = p.refuseRow
	lines := textfile.NewLines(file)
	for text, ok := lines.Next(); ok; text, ok = lines.Next() {
		p.line = lines.Number()
		if err := cmp.Or(p.readLine(text), ctx.Err()); err != nil {
			return nil, err
		}
	}
	if err := cmp.Or(lines.Err(), p.endMatrix()); err != nil {
		return nil, err
	}
	n := &p.network
	if len(n.Nodes) == 0 {
		return nil, sdk.Errorf(0, "the file has no *Vertices, so it is empty or not a Pajek network; export it again")
	}
	if len(p.relations) > 1 {
		n.Assumef("the file's %d relations are summed; "+
			"to compare them, save each in a file of its own", len(p.relations))
	}
	builder.FillWeights(n)
	return n, nil
}

type parser struct {
	network   sdk.Network
	options   sdk.Options
	firstKind int // in a network of two kinds of node, how many are of the first
	relations map[string]bool

	line     int
	words    [][]byte // of the current line
	readRow  func() error
	directed bool // the current section
	skipping bool // a part of a project that is no network
	matrix   *matrix
}

func (p *parser) readLine(text []byte) error {
	p.words = splitWords(p.words[:0], text)
	switch {
	case len(p.words) == 0 || p.words[0][0] == '%':
		return nil
	case p.words[0][0] == '*':
		if err := p.endMatrix(); err != nil {
			return err
		}
		return p.startSection()
	case p.skipping:
		return nil
	}
	return p.readRow()
}

// splitWords splits at blanks. A text in quotes is one word, and keeps its quotes.
func splitWords(words [][]byte, text []byte) [][]byte {
	for start := 0; start < len(text); {
		end := start + 1
		if text[start] <= ' ' {
			start = end
			continue
		}
		for quoted := text[start] == '"'; end < len(text) && (quoted || text[end] > ' '); end++ {
			quoted = quoted && text[end] != '"'
		}
		words, start = append(words, text[start:end]), end
	}
	return words
}

func (p *parser) startSection() error {
	keyword, relation, _ := strings.Cut(strings.ToLower(string(p.words[0])), ":")
	switch keyword {
	case "*network":
		p.skipping = false
		return nil
	case "*partition", "*vector", "*cluster", "*permutation", "*hierarchy", "*description":
		p.skipping = true
		return nil
	case "*vertices":
		if p.skipping {
			return nil
		}
		p.readRow = p.readVertex
		return p.addVertices()
	case "*arcs", "*edges":
		p.readRow = p.readEdge
	case "*arcslist", "*edgeslist":
		p.readRow = p.readList
	case "*matrix":
		p.readRow, p.matrix = p.readCells, &matrix{line: p.line}
	default:
		return sdk.Errorf(p.line, "the section %.60q is unknown; "+
			"rvf reads *Vertices, *Arcs, *Edges, *Arcslist, *Edgeslist and *Matrix", p.words[0])
	}
	if len(p.network.Nodes) == 0 {
		return p.refuseRow()
	}
	if len(p.words) > 1 && p.words[1][0] == ':' { // as in *Arcs :2 "likes"
		relation = string(p.words[1][1:])
	}
	if relation != "" {
		p.relations[relation] = true
	}
	p.skipping, p.directed = false, strings.HasPrefix(keyword, "*arcs")
	return nil
}

func (p *parser) refuseRow() error {
	return sdk.Errorf(p.line, "a Pajek network starts with *Vertices and their number; "+
		"add that line, or set reader to the file's format, as csv")
}

func (p *parser) addVertices() error {
	if len(p.network.Nodes) > 0 {
		return sdk.Errorf(p.line, "the file holds more than one network; save each in a file of its own")
	}
	count := p.count(1)
	p.firstKind = p.count(2)
	switch {
	case count < 1 || p.firstKind > count:
		return sdk.Errorf(p.line, "*Vertices needs the number of vertices, as in *Vertices 20")
	case count > maxVertices:
		return sdk.Errorf(p.line, "the network has more than the limit of %s vertices; export a part of it",
			english.Integer(maxVertices))
	}
	p.network.Nodes = make([]sdk.Node, count)
	for i := range p.network.Nodes {
		p.network.Nodes[i] = sdk.Node{ID: strconv.Itoa(i + 1), Declared: true}
	}
	return nil
}

// count returns a word of the line as a whole number, or 0.
func (p *parser) count(word int) int {
	if word >= len(p.words) {
		return 0
	}
	count, _ := strconv.Atoi(string(p.words[word]))
	return max(count, 0)
}

func (p *parser) vertex(word []byte) (int32, error) {
	number, err := strconv.Atoi(string(word))
	if err != nil || number < 1 || number > len(p.network.Nodes) {
		return 0, sdk.Errorf(p.line, "%.60q is not the number of a vertex; use 1 to %d, as *Vertices announces",
			word, len(p.network.Nodes))
	}
	return int32(number - 1), nil
}

func (p *parser) readVertex() error {
	i, err := p.vertex(p.words[0])
	if err != nil {
		return err
	}
	node := &p.network.Nodes[i]
	if node.Line > 0 {
		return sdk.Errorf(p.line, "vertex %s is listed again (first on line %d); "+
			"renumber it, or put *Edges or *Arcs above the edges", node.ID, node.Line)
	}
	node.Line = p.line
	if len(p.words) > 1 {
		node.Name = strings.ReplaceAll(string(bytes.Trim(p.words[1], `"`)), "&#34;", `"`) // as igraph writes a quote
	}
	return nil
}
