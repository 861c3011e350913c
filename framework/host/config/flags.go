package config

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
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

// Interpreter returns the program that runs a .py or .R file, or "" for any other file.
func Interpreter(file string) string {
	python := "python3"
	if runtime.GOOS == "windows" {
		python = "python"
	}
	return map[string]string{".py": python, ".r": "Rscript"}[strings.ToLower(filepath.Ext(file))]
}

// IsProgram reports whether a plugin is given as a script or a path, and not by its name.
func IsProgram(word string) bool { return Interpreter(word) != "" || filepath.Base(word) != word }

// Declare makes a plugin of a script or an executable that the command line
// names, with the other settings of p. It returns the plugin's name.
func (c *Config) Declare(file string, p Plugin) (string, error) {
	path := c.fromWorkingFolder(file)
	if _, err := os.Stat(c.Resolve(path)); err != nil {
		return "", fmt.Errorf("there is no file %s; correct the path, or build the plugin first", file)
	}
	p.Name = filepath.Base(file)
	if name, ok := ExecutableName(p.Name); ok {
		p.Name = name
	}
	if interpreter := Interpreter(file); interpreter != "" {
		p.Script = []string{interpreter, path}
	} else {
		p.Command = []string{path}
	}
	isSame := func(other Plugin) bool { return other.Name == p.Name && slices.Equal(other.Words(), p.Words()) }
	if !slices.ContainsFunc(c.Plugins, isSame) {
		c.Plugins = append(c.Plugins, p)
	}
	return p.Name, c.validatePlugins()
}

// ExecutablePrefix starts the name of a file that is found as a plugin.
const ExecutablePrefix = "rvf-plugin-"

// ExecutableName returns NAME for a file called rvf-plugin-NAME.
func ExecutableName(file string) (name string, ok bool) {
	if runtime.GOOS == "windows" {
		file = strings.TrimSuffix(file, filepath.Ext(file))
	}
	name, ok = strings.CutPrefix(file, ExecutablePrefix)
	return name, ok && name != ""
}

// declareDistances declares the programs that --distance names. A file has to
// list its programs under plugins, where its reader will look for them.
func (d *decoder) declareDistances() error {
	if d.nearest("distances").origin == "" {
		return nil
	}
	for i, distance := range d.config.Distances {
		if !IsProgram(distance.Plugin) {
			continue
		}
		name, err := d.config.Declare(distance.Plugin, Plugin{})
		if err != nil {
			return faultf("distances", "%v", err)
		}
		d.config.Distances[i].Plugin = name
	}
	return nil
}
