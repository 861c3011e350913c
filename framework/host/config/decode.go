package config

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"rvf/framework/internal/options"
	"rvf/internal/suggest"
)

// decoder fills a Config from nodes, and converts nothing silently.
type decoder struct {
	config *Config
	nodes  map[string]*node // by key, to say where a mistake is
}

func newDecoder(dir string) *decoder {
	return &decoder{config: &Config{Dir: dir}, nodes: map[string]*node{}}
}

// setter reads a node that has a shape of its own.
type setter = func(n *node, key string) error

// fields maps each key of a mapping to a pointer or a setter.
type fields map[string]any

func child(key, name string) string { return strings.TrimPrefix(key+"."+name, ".") }

func item(key string, i int) string { return fmt.Sprintf("%s[%d]", key, i+1) }

func (d *decoder) object(n *node, key string, known fields) error {
	names := slices.Sorted(maps.Keys(known))
	if n.kind != mapping {
		return faultf(key, "expected keys with values, among %s; found %s", suggest.List(names, len(names)), n)
	}
	if err := repeatedKey(n, key, strings.ToLower); err != nil {
		return err
	}
	for _, entry := range n.items {
		name := strings.ToLower(entry.key)
		target, ok := known[name]
		if !ok {
			return &fault{key, entry.line, fmt.Sprintf("unknown key %q; %s", entry.key, hint(name, key, names))}
		}
		if err := d.set(entry, child(key, name), target); err != nil {
			return err
		}
	}
	return nil
}

// hint also knows the keys that are often put at the wrong level.
func hint(name, key string, names []string) string {
	if _, top := newDecoder("").rootFields()[name]; top {
		return "it belongs at the top level, without indentation"
	}
	nested := slices.Contains(names, "options") && suggest.Nearest(name, names) == ""
	if nested && key != "" {
		return fmt.Sprintf("an option goes under \"options\"; %s", suggest.Hint(name, names))
	}
	return suggest.Hint(name, names)
}

func repeatedKey(n *node, key string, fold func(string) string) error {
	seen := map[string]bool{}
	for _, entry := range n.items {
		if seen[fold(entry.key)] {
			return &fault{key, entry.line, fmt.Sprintf("the key %q is given twice; keep one", entry.key)}
		}
		seen[fold(entry.key)] = true
	}
	return nil
}

// set leaves the default in place where a key has no value.
func (d *decoder) set(n *node, key string, target any) (err error) {
	d.nodes[key] = n
	if n.kind == null {
		return nil
	}
	switch target := target.(type) {
	case setter:
		err = target(n, key)
	case fields:
		err = d.object(n, key, target)
	case *string:
		*target, err = n.asText(key)
	case *bool:
		*target, err = n.asBool(key)
	case *int:
		var value uint64
		value, err = n.asCount(key, math.MaxInt32)
		*target = int(value)
	case *uint64:
		*target, err = n.asCount(key, math.MaxUint64)
	case *[]string:
		err = d.set(n, key, each(d, target, (*node).asText))
	case *map[string]any:
		if n.kind != mapping {
			return faultf(key, "expected names with values, as {t: 5}; found %s", n)
		}
		var value any
		value, err = n.asOption(key)
		*target, _ = value.(map[string]any)
	}
	return err
}

// each reads a list, or one item that stands for a list of one.
func each[T any](d *decoder, target *[]T, read func(*node, string) (T, error)) setter {
	return func(n *node, key string) error {
		*target = []T{}
		for i, entry := range n.asList() {
			d.nodes[item(key, i)] = entry
			value, err := read(entry, item(key, i))
			if err != nil {
				return err
			}
			*target = append(*target, value)
		}
		return nil
	}
}

func (n *node) String() string {
	switch n.kind {
	case null:
		return "nothing"
	case list:
		return "a list"
	case mapping:
		return "keys with values"
	}
	if _, text := n.value.(string); text {
		return fmt.Sprintf("the text %.60q", n.value)
	}
	if n.text != "" {
		return n.text
	}
	return fmt.Sprint(n.value)
}

// asText takes a number as it was spelled: 007 and 1.10 stay as they are.
func (n *node) asText(key string) (string, error) {
	switch {
	case n.kind != scalar:
		return "", faultf(key, "expected a text, found %s", n)
	case n.text == "" && n.value != "":
		return "", faultf(key, "expected a text, found %s; put it in quotes", n)
	}
	return n.text, nil
}

func (n *node) asBool(key string) (bool, error) {
	if truth, ok := options.Truth(fmt.Sprint(n.value)); ok {
		return truth, nil
	}
	return false, faultf(key, "expected true or false, found %s", n)
}

func (n *node) asCount(key string, limit uint64) (uint64, error) {
	digits := n.text
	if number, ok := n.value.(float64); ok && number < exactIntegers {
		digits = strconv.FormatFloat(number, 'f', -1, 64)
	} else if digits == "" {
		digits = fmt.Sprint(n.value)
	}
	value, err := strconv.ParseUint(digits, 10, 64)
	if n.kind != scalar || err != nil || value > limit {
		return 0, faultf(key, "expected a whole number that is neither negative nor huge, found %s", n)
	}
	return value, nil
}

// asOption keeps the case of keys and the type of values, as JSON would.
func (n *node) asOption(key string) (value any, err error) {
	switch n.kind {
	case null:
		return nil, nil
	case list:
		values := make([]any, len(n.items))
		for i, entry := range n.items {
			if values[i], err = entry.asOption(key); err != nil {
				return nil, err
			}
		}
		return values, nil
	case mapping:
		values := map[string]any{}
		for _, entry := range n.items {
			if values[entry.key], err = entry.asOption(key); err != nil {
				return nil, err
			}
		}
		return values, repeatedKey(n, key, strings.Clone)
	}
	switch value := n.value.(type) {
	case int64:
		return parseValue(strconv.FormatInt(value, 10)), nil
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, faultf(key, "%s is not a finite number", n)
		}
	}
	return n.value, nil
}
