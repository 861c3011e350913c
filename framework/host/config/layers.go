package config

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/pflag"
	"github.com/spf13/viper"
)

// Setting is a key that viper layers: its default, then the file, then the
// variable RVF_KEY, then its flag.
type Setting struct {
	Key string
	// Flag is empty for a key that has none.
	Flag string
	// Default is empty where there is none, or where the run decides.
	Default string
}

// Settings lists the keys that can also be given outside the file.
func Settings() []Setting {
	return []Setting{
		{"aliases", "aliases", ""},
		{"match", "match", "folded"},
		{"loops", "loops", "drop"},
		{"components", "components", "all"},
		{"node_weights", "node-weights", "strength"},
		{"distances", "distance", ""},
		{"compare", "", "all"},
		{"dimensions", "dimensions", "5"},
		{"permutations", "permutations", ""},
		{"replicates", "replicates", ""},
		{"seed", "seed", "1"},
		{"details", "details", "auto"},
		{"matrices", "", ""},
		{"versions", "versions", ""},
		{"tests", "test", ""},
		{"parts", "parts", ""},
		{"reports", "report", "html csv"},
		{"output", "", "results"},
		{"cache", "cache", ""},
		{"jobs", "jobs", ""},
		{"memory", "memory", ""},
	}
}

// layers gives each key's value from the last source that has one.
type layers struct {
	*viper.Viper
	flags *pflag.FlagSet
}

func defaultLayers() layers {
	// The delimiter is in no key, so that viper does not split "cast.top".
	v := viper.NewWithOptions(viper.WithDecoderRegistry(registry{}), viper.KeyDelimiter("\xff"))
	for _, setting := range Settings() {
		if setting.Default != "" {
			v.SetDefault(setting.Key, wordsNode(strings.Fields(setting.Default), ""))
		}
	}
	return layers{Viper: v}
}

func (l layers) addFile(format string, data []byte) error {
	l.SetConfigType(format)
	return l.ReadConfig(bytes.NewReader(data))
}

// addOverrides adds the environment, and those flags that the command has.
func (l *layers) addOverrides(flags *pflag.FlagSet) {
	l.flags = flags
	l.SetEnvPrefix("rvf")
	for _, setting := range Settings() {
		l.MustBindEnv(setting.Key)
		if flag := flags.Lookup(setting.Flag); flag != nil {
			_ = l.BindPFlag(setting.Key, flag) // fails only for nil
		}
	}
}

// root joins the keys, in the order of the file's lines.
func (l layers) root() *node {
	root := &node{kind: mapping}
	for _, key := range slices.Sorted(slices.Values(l.AllKeys())) {
		if !l.IsSet(key) {
			continue
		}
		var entry *node
		switch value := l.Get(key).(type) {
		case *node:
			entry = value
		case []string:
			entry = wordsNode(value, l.origin(key))
		default:
			entry = wordsNode([]string{fmt.Sprint(value)}, l.origin(key))
		}
		if entry.key == "" {
			entry.key = key
		}
		root.items = append(root.items, entry)
	}
	slices.SortStableFunc(root.items, func(a, b *node) int { return a.line - b.line })
	return root
}

// origin names the flag or the variable that has set a key.
func (l layers) origin(key string) string {
	for _, setting := range Settings() {
		if setting.Key == key && l.flags.Changed(setting.Flag) {
			return "--" + setting.Flag
		}
	}
	return "RVF_" + strings.ToUpper(key)
}

// wordsNode makes a scalar of one word, and a list of several.
func wordsNode(words []string, origin string) *node {
	n := &node{kind: list, origin: origin}
	for _, word := range words {
		n.items = append(n.items, &node{kind: scalar, text: word, value: parseValue(word), origin: origin})
	}
	if len(words) == 1 {
		return n.items[0]
	}
	return n
}

// parser is a viper.Decoder that hands viper nodes in place of plain values.
type parser func([]byte) (*node, error)

func parsers() map[string]parser {
	return map[string]parser{"yaml": parseYAML, "yml": parseYAML, "toml": parseTOML, "json": parseJSON}
}

func (parse parser) Decode(data []byte, values map[string]any) error {
	root, err := parse(data)
	if err != nil {
		return err
	}
	if root.kind != mapping && root.kind != null {
		const message = `a configuration is a set of keys with values, such as "networks: [a.csv, b.csv]"`
		return &fault{line: root.line, message: message}
	}
	for _, entry := range root.items {
		isSetting := slices.ContainsFunc(Settings(), func(s Setting) bool {
			return strings.EqualFold(s.Key, entry.key)
		})
		if entry.kind != null || !isSetting { // a setting without a value keeps its default
			values[entry.key] = entry
		}
	}
	return repeatedKey(root, "", strings.ToLower)
}

type registry struct{}

func (registry) Decoder(format string) (viper.Decoder, error) { return parsers()[format], nil }
