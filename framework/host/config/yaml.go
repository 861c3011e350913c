package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

func parseYAML(data []byte) (*node, error) {
	if bytes.Contains(data, []byte("%YAML")) {
		// The library reads YAML 1.2, but accepts a directive for 1.1 only.
		data = regexp.MustCompile(`(?m)^(%YAML\s+1)\.2`).ReplaceAll(data, []byte("$1.1"))
	}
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
	return new(yamlReader).value(document.Content[0], 0)
}

// yamlFault takes the line from the library's message, which is the only place that has it.
func yamlFault(err error) error {
	f := &fault{message: strings.TrimPrefix(err.Error(), "yaml: ")}
	if _, err := fmt.Sscanf(f.message, "line %d:", &f.line); err == nil {
		_, f.message, _ = strings.Cut(f.message, ": ")
	}
	f.message = "not valid YAML: " + f.message +
		`; indent with spaces, and put 'single quotes' around a value that holds * : # or \`
	return f
}

// yamlReader expands anchors, and counts the values that they give.
type yamlReader struct{ values int }

func (r *yamlReader) value(y *yaml.Node, depth int) (*node, error) {
	r.values++
	if r.values > maxValues || depth > maxDepth {
		return nil, tooComplex(y.Line)
	}
	switch y.Kind {
	case yaml.AliasNode:
		return r.value(y.Alias, depth+1)
	case yaml.MappingNode:
		return r.mapping(y, depth)
	case yaml.ScalarNode:
		n := &node{line: y.Line, kind: scalar, text: y.Value, value: y.Value}
		if y.Tag == "!!null" {
			n.kind = null
		} else if y.Style == 0 {
			n.value = parseValue(y.Value)
		}
		return n, nil
	}
	n := &node{line: y.Line, kind: list}
	for _, child := range y.Content {
		entry, err := r.value(child, depth+1)
		if err != nil {
			return nil, err
		}
		n.items = append(n.items, entry)
	}
	return n, nil
}

// mapping follows the merge key <<. A mapping's own keys come first, then those of each merged one in turn.
func (r *yamlReader) mapping(y *yaml.Node, depth int) (*node, error) {
	n := &node{line: y.Line, kind: mapping}
	var merged []*node
	taken := map[string]bool{}
	for i := 0; i < len(y.Content); i += 2 {
		key := y.Content[i]
		entry, err := r.value(y.Content[i+1], depth+1)
		if err != nil {
			return nil, err
		}
		entry.key, entry.line = key.Value, key.Line
		if key.Tag == "!!merge" {
			merged = append(merged, entry.asList()...)
			continue
		}
		n.items = append(n.items, entry)
		taken[entry.key] = true
	}
	for _, source := range merged {
		if source.kind != mapping {
			return nil, &fault{line: source.line, message: "<< merges keys with values; found " + source.String()}
		}
		for _, entry := range source.items {
			if !taken[entry.key] {
				n.items = append(n.items, entry)
			}
			taken[entry.key] = true
		}
	}
	return n, nil
}
