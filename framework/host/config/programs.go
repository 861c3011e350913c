package config

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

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
	return c.declare(c.fromWorkingFolder(file), p)
}

func (c *Config) declare(path string, p Plugin) (string, error) {
	if _, err := os.Stat(c.Resolve(path)); err != nil {
		return "", fmt.Errorf("there is no file %s; correct the path, or build the plugin first", path)
	}
	p.Name = filepath.Base(path)
	if name, ok := ExecutableName(p.Name); ok {
		p.Name = name
	}
	if interpreter := Interpreter(path); interpreter != "" {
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

// declareDistances declares each distance that is given as a program, as in "my.py".
func (d *decoder) declareDistances() error {
	c := d.config
	named := slices.Clone(c.Plugins)
	for i, distance := range c.Distances {
		path := distance.Plugin
		isDeclared := slices.ContainsFunc(named, func(p Plugin) bool { return strings.EqualFold(p.Name, path) })
		if path == "" || isDeclared || !IsProgram(path) {
			continue
		}
		if d.nearest("distances").origin != "" {
			path = c.fromWorkingFolder(path)
		}
		name, err := c.declare(path, Plugin{})
		if err != nil {
			return faultf(item("distances", i), "%v", err)
		}
		c.Distances[i].Plugin = name
	}
	return nil
}
