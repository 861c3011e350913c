package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// node is a value as it was typed. Viper leaves it alone, whereas it would
// change the case of a plain map's keys and forget lines and spellings.
type node struct {
	kind kind
	// text is a scalar as typed. It is empty for a TOML number, whose spelling is lost.
	text  string
	value any    // a scalar's bool, float64, int64 or string
	key   string // within a mapping
	line  int    // 0 in TOML
	// origin is the flag or the variable that gave the value. It is empty for a file or a default.
	origin string
	items  []*node
}

type kind int

const (
	null kind = iota
	scalar
	list
	mapping
)

// asList returns a list's items, or the one value that stands for a list of one.
func (n *node) asList() []*node {
	if n.kind == list {
		return n.items
	}
	return []*node{n}
}

func tooComplex(line int) error {
	message := fmt.Sprintf("a configuration holds at most %d values, nested %d deep", maxValues, maxDepth)
	return &fault{line: line, message: message}
}

func parseJSON(data []byte) (*node, error) {
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(data, new(json.RawMessage)), &syntax) {
		line := 1 + bytes.Count(data[:syntax.Offset], []byte("\n"))
		return nil, &fault{line: line, message: "not valid JSON: " + syntax.Error()}
	}
	p := jsonParser{Decoder: json.NewDecoder(bytes.NewReader(data)), data: data, line: 1}
	p.UseNumber()
	return p.value(0)
}

type jsonParser struct {
	*json.Decoder
	data   []byte
	offset int64
	line   int
	values int
}

func (p *jsonParser) value(depth int) (*node, error) {
	token, err := p.Token()
	if err != nil {
		return nil, err
	}
	p.line += bytes.Count(p.data[p.offset:p.InputOffset()], []byte("\n"))
	p.offset = p.InputOffset()
	p.values++
	if p.values > maxValues || depth > maxDepth {
		return nil, tooComplex(p.line)
	}
	n := &node{kind: scalar, line: p.line, text: fmt.Sprint(token), value: token}
	switch token := token.(type) {
	case nil:
		n.kind = null
	case json.Number:
		n.value = parseValue(n.text)
	case json.Delim:
		n.kind = list
		if token == '{' {
			n.kind = mapping
		}
		for p.More() {
			key := &node{}
			if n.kind == mapping {
				if key, err = p.value(depth); err != nil {
					return nil, err
				}
			}
			item, err := p.value(depth + 1)
			if err != nil {
				return nil, err
			}
			item.key = key.text
			n.items = append(n.items, item)
		}
		_, err = p.Token()
	}
	return n, err
}

func parseTOML(data []byte) (*node, error) {
	var document map[string]any
	if err := toml.Unmarshal(data, &document); err != nil {
		f := &fault{message: "not valid TOML: " + strings.TrimPrefix(err.Error(), "toml: ")}
		var syntax *toml.DecodeError
		if errors.As(err, &syntax) {
			f.line, _ = syntax.Position()
		}
		return nil, f
	}
	return fromTOML(document), nil
}

func fromTOML(value any) *node {
	n := &node{kind: scalar, value: value}
	switch value := value.(type) {
	case map[string]any:
		n.kind = mapping
		for _, key := range slices.Sorted(maps.Keys(value)) {
			item := fromTOML(value[key])
			item.key = key
			n.items = append(n.items, item)
		}
	case []any:
		n.kind = list
		for _, item := range value {
			n.items = append(n.items, fromTOML(item))
		}
	case string:
		n.text = value
	case fmt.Stringer: // a date
		n.value = value.String()
	}
	return n
}
