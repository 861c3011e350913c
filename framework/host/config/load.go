package config

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/spf13/viper"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Default returns the defaults, with no networks, for the working folder.
func Default() *Config {
	return &Config{
		Dir:         folder("."),
		Match:       "folded",
		Loops:       "drop",
		Components:  "all",
		NodeWeights: "strength",
		Dimensions:  5,
		Seed:        1,
		Details:     "auto",
		Reports:     []Report{{Plugin: "html"}, {Plugin: "csv"}},
		Output:      "results",
	}
}

// folder follows links, so that ".." leads where it does in a shell.
func folder(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if physical, err := filepath.EvalSymlinks(path); err == nil {
		return physical
	}
	return path
}

// IsFile reports whether path has the extension of a configuration.
func IsFile(path string) bool { return parsers()[format(path)] != nil }

func format(path string) string { return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")) }

// Load reads and validates a YAML, TOML or JSON configuration.
func Load(path string) (*Config, error) {
	if !IsFile(path) {
		return nil, fmt.Errorf("%s: a configuration's name ends in .yaml, .yml, .toml or .json; for network files, use rvf compare", path)
	}
	d := &decoder{config: Default(), lines: map[string]int{}}
	d.config.Dir = folder(filepath.Dir(path))
	data, err := readText(path)
	if err == nil {
		err = d.decode(format(path), data)
	}
	if err == nil {
		err = d.config.Validate()
	}
	if err == nil {
		return d.config, nil
	}
	var f *fault
	if errors.As(err, &f) {
		if line := d.line(f); line > 0 {
			path = fmt.Sprintf("%s:%d", path, line)
		}
		err = f
	}
	return nil, fmt.Errorf("%s: %w", path, err)
}

func readText(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("no such file; rvf init FILE... writes a configuration")
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxBytes:
		return nil, fmt.Errorf("a configuration holds at most %d MiB; name many files by a pattern such as data/*.csv", maxBytes>>20)
	case !utf8.Valid(data):
		return nil, errors.New("the text is not UTF-8; save the file with that encoding")
	}
	return data, nil
}

// parser is a viper.Decoder that hands viper nodes in place of plain values.
type parser func([]byte) (*node, error)

func parsers() map[string]parser {
	return map[string]parser{"yaml": parseYAML, "yml": parseYAML, "toml": parseTOML, "json": parseJSON}
}

func (parse parser) Decode(data []byte, settings map[string]any) error {
	root, err := parse(data)
	if err != nil {
		return err
	}
	if root.kind != mapping && root.kind != null {
		return &fault{line: root.line, message: `a configuration is a set of keys with values, such as "networks: [a.csv, b.csv]"`}
	}
	for _, item := range root.items {
		settings[item.key] = item
	}
	return repeatedKey(root, "", strings.ToLower)
}

type registry struct{}

func (registry) Decoder(format string) (viper.Decoder, error) { return parsers()[format], nil }

func (d *decoder) decode(format string, data []byte) error {
	v := viper.NewWithOptions(viper.WithDecoderRegistry(registry{}), viper.KeyDelimiter("\xff"))
	v.SetConfigType(format)
	if err := v.ReadConfig(bytes.NewReader(data)); err != nil {
		return err
	}
	root := &node{kind: mapping}
	for _, key := range slices.Sorted(slices.Values(v.AllKeys())) {
		if item, ok := v.Get(key).(*node); ok {
			root.items = append(root.items, item)
		}
	}
	slices.SortStableFunc(root.items, func(a, b *node) int { return a.line - b.line })
	return d.root(root)
}

// fault is a mistake at a key, such as "networks[2].path". Lists count from 1.
type fault struct {
	key     string
	line    int
	message string
}

func faultf(key, format string, args ...any) error {
	return &fault{key: key, message: fmt.Sprintf(format, args...)}
}

func (f *fault) Error() string {
	if f.key == "" {
		return f.message
	}
	return f.key + ": " + f.message
}

// line finds a fault's line by its key, or by the nearest key that encloses it.
func (d *decoder) line(f *fault) int {
	line := f.line
	for key := f.key; line == 0 && key != ""; key = key[:max(0, strings.LastIndexAny(key, ".["))] {
		line = d.lines[key]
	}
	return line
}
