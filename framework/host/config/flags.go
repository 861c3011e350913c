package config

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"strings"

	"github.com/spf13/pflag"
)

// networkFlags gives each network the values of --reader, --option and --nodes.
func (d *decoder) networkFlags(flags *pflag.FlagSet) error {
	// A flag that the command lacks has no value.
	reader, _ := flags.GetString("reader")
	settings, _ := flags.GetStringArray("option")
	tables, _ := flags.GetStringArray("nodes")
	options, err := ParseOptions(settings)
	if err != nil {
		return FlagError{fmt.Errorf("--option: %w", err)}
	}
	networks := d.config.Networks
	if len(tables) > 1 && len(tables) != len(networks) {
		return FlagError{fmt.Errorf("--nodes is given %d times; give it once for all the networks, "+
			"or once for each of the %d in their order", len(tables), len(networks))}
	}
	for i := range networks {
		w := &networks[i]
		w.Reader = cmp.Or(reader, w.Reader)
		if options != nil {
			merged := map[string]any{}
			maps.Copy(merged, w.Options)
			maps.Copy(merged, options)
			w.Options = merged
		}
		if len(tables) == 0 {
			continue
		}
		w.NodeFile = NodeFile{}
		given := wordsNode([]string{tables[i%len(tables)]}, "--nodes")
		if err := d.set(given, "nodes", d.nodeTable(&w.NodeFile)); err != nil {
			return err
		}
	}
	return nil
}

// tableSpec turns FILE:KEY=VALUE,KEY=VALUE into the mapping that a file would hold.
func tableSpec(n *node) *node {
	path, settings := cutSpec(n.text)
	if !strings.Contains(settings, "=") {
		return n
	}
	table := &node{kind: mapping, origin: n.origin}
	for _, setting := range append(strings.Split(settings, ","), "path="+path) {
		key, value, _ := strings.Cut(setting, "=")
		entry := wordsNode([]string{value}, n.origin)
		entry.key = key
		table.items = append(table.items, entry)
	}
	return table
}

// fromWorkingFolder makes a path of the command line start from the configuration's folder.
func (c *Config) fromWorkingFolder(path string) string {
	here := folder(".")
	if path == "" || here == c.Dir || filepath.IsAbs(path) {
		return path
	}
	return (&Config{Dir: here}).Resolve(path)
}
