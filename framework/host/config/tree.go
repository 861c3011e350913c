package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"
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
	items []*node
}

type kind int

const (
	null kind = iota
	scalar
	list
	mapping
)

func parseYAML(data []byte) (*node, error) {
	var document, second yaml.Node
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	err := decoder.Decode(&document)
	if err == nil {
		err = decoder.Decode(&second)
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, yamlFault(err)
	case len(second.Content) > 0 && second.Content[0].Tag != "!!null":
		return nil, &fault{line: second.Line, message: "a second document starts here; remove the --- line"}
	case len(document.Content) == 0:
		return &node{}, nil
	}
	budget := maxValues
	return fromYAML(document.Content[0], 0, &budget)
}

func yamlFault(err error) error {
	f := &fault{message: strings.TrimPrefix(err.Error(), "yaml: ")}
	if _, err := fmt.Sscanf(f.message, "line %d:", &f.line); err == nil {
		_, f.message, _ = strings.Cut(f.message, ": ")
	}
	f.message = "not valid YAML: " + f.message + "; indent with spaces, and put 'single quotes' round a value that holds * : # or \\"
	return f
}

// fromYAML expands anchors, within a budget of values.
func fromYAML(y *yaml.Node, depth int, budget *int) (*node, error) {
	if *budget--; *budget < 0 || depth > maxDepth {
		return nil, tooComplex(y.Line)
	}
	n := &node{line: y.Line, kind: list}
	switch y.Kind {
	case yaml.AliasNode:
		return fromYAML(y.Alias, depth+1, budget)
	case yaml.ScalarNode:
		n.kind, n.text, n.value = scalar, y.Value, y.Value
		if y.Tag == "!!null" {
			n.kind = null
		} else if y.Style == 0 {
			n.value = parseValue(y.Value)
		}
		return n, nil
	case yaml.MappingNode:
		n.kind = mapping
	}
	var inherited []*node
	for i, child := range y.Content {
		if n.kind == mapping && i%2 == 0 {
			continue
		}
		item, err := fromYAML(child, depth+1, budget)
		if err != nil {
			return nil, err
		}
		if n.kind == mapping {
			key := y.Content[i-1]
			if key.Tag == "!!merge" && item.kind == mapping {
				inherited = append(inherited, item.items...)
				continue
			}
			item.key, item.line = key.Value, key.Line
		}
		n.items = append(n.items, item)
	}
	own := map[string]bool{}
	for _, item := range n.items {
		own[item.key] = true
	}
	n.items = append(n.items, slices.DeleteFunc(inherited, func(item *node) bool { return own[item.key] })...)
	return n, nil
}

func tooComplex(line int) error {
	return &fault{line: line, message: fmt.Sprintf("a configuration holds at most %d values, nested %d deep", maxValues, maxDepth)}
}

func parseJSON(data []byte) (*node, error) {
	var syntax *json.SyntaxError
	if errors.As(json.Unmarshal(data, new(json.RawMessage)), &syntax) {
		return nil, &fault{line: 1 + bytes.Count(data[:syntax.Offset], []byte("\n")), message: "not valid JSON: " + syntax.Error()}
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
	if p.values++; p.values > maxValues || depth > maxDepth {
		return nil, tooComplex(p.line)
	}
	n := &node{kind: scalar, line: p.line, text: fmt.Sprint(token), value: token}
	switch token := token.(type) {
	case nil:
		n.kind = null
	case json.Number:
		n.value = parseValue(n.text)
	case json.Delim:
		if n.kind = list; token == '{' {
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
