package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Resolve makes a path of the configuration absolute. "~/" is the user's home.
func (c *Config) Resolve(path string) string {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(path), "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(c.Dir, path)
}

// Paths returns each text that may name an input file, as it was written.
func (c *Config) Paths() []string {
	paths := append([]string{c.AliasFile.Path, c.Versions.Path}, c.PluginFolders...)
	for _, w := range c.Networks {
		paths = append(paths, w.Path, w.NodeFile.Path, w.AliasFile.Path)
		paths = appendTexts(paths, w.Options)
	}
	for _, d := range c.Distances {
		paths = appendTexts(paths, d.Options)
		for _, values := range d.Sweep {
			paths = appendTexts(paths, values)
		}
	}
	for _, p := range c.Plugins {
		paths = append(paths, p.Depends...)
		for _, word := range p.Words() {
			_, value, _ := strings.Cut(word, "=") // as in --model=FILE
			paths = append(paths, word, value)
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return path == "" })
}

// appendTexts adds every text that an option's value holds, at any depth.
func appendTexts(texts []string, value any) []string {
	switch value := value.(type) {
	case string:
		texts = append(texts, value)
	case []any:
		for _, item := range value {
			texts = appendTexts(texts, item)
		}
	case map[string]any:
		for _, item := range value {
			texts = appendTexts(texts, item)
		}
	}
	return texts
}

// AddFiles adds a network for each path or match of a pattern, under a name of its own.
// A path may end in the reader's options, as in study.xlsx:sheet=Film.
func (c *Config) AddFiles(paths ...string) error {
	for _, path := range paths {
		w, err := c.parseNetwork(path)
		if err != nil {
			return err
		}
		group, err := c.expand(w)
		if err != nil {
			return err
		}
		c.Networks = append(c.Networks, group...)
	}
	c.nameNetworks()
	return nil
}

// parseNetwork reads FILE or FILE:OPTION=VALUE,OPTION=VALUE, unless a file has that very name.
func (c *Config) parseNetwork(spec string) (Network, error) {
	path, settings := cutSpec(spec)
	if _, err := os.Stat(c.Resolve(spec)); err == nil || !strings.Contains(settings, "=") {
		return Network{Path: spec}, nil
	}
	options, err := ParseOptions(strings.Split(settings, ","))
	if err != nil {
		return Network{}, FlagError{fmt.Errorf("%s: %w", path, err)}
	}
	return Network{Path: path, Options: options}, nil
}

// expand gives a network for each file that matches. A missing file that is no
// pattern is left to fail when it is read, so that it costs only its own pairs.
func (c *Config) expand(w Network) ([]Network, error) {
	if w.Path == "" {
		return nil, errors.New(`a network needs a "path"`)
	}
	if !strings.ContainsAny(w.Path, "*?[") {
		return []Network{w}, nil
	}
	if _, err := os.Stat(c.Resolve(w.Path)); err == nil {
		return []Network{w}, nil
	}
	paths, err := c.glob(w.Path)
	switch {
	case err != nil:
		return nil, fmt.Errorf("%q is neither a file nor a valid pattern; check its brackets", w.Path)
	case len(paths) == 0:
		return nil, fmt.Errorf("no file matches %q; paths start from %s", w.Path, c.Dir)
	case len(paths) > 1 && w.Name != "":
		return nil, fmt.Errorf("%d files match %q, so they cannot share the name %q; "+
			"remove it, or list them one by one", len(paths), w.Path, w.Name)
	}
	group := make([]Network, len(paths))
	for i, path := range paths {
		group[i] = w
		group[i].Path = path
		group[i].AliasFile.Path = companion(w.AliasFile.Path, w.Path, path)
		group[i].NodeFile.Path = companion(w.NodeFile.Path, w.Path, path)
	}
	return group, nil
}

// companion fills the * in a table's path with what the pattern's only * matched.
func companion(table, pattern, path string) string {
	before, after, _ := strings.Cut(filepath.ToSlash(filepath.Clean(pattern)), "*")
	rest, starts := strings.CutPrefix(path, before)
	matched, ends := strings.CutSuffix(rest, after)
	if !starts || !ends {
		return table
	}
	return strings.Replace(table, "*", matched, 1)
}

// glob skips folders, and the hidden and lock files that systems and spreadsheets leave.
func (c *Config) glob(pattern string) ([]string, error) {
	base, prefix, rest := c.Dir, "", pattern
	if filepath.IsAbs(pattern) {
		base = ""
	} else if tail, ok := strings.CutPrefix(pattern, "~/"); ok {
		base, prefix, rest = c.Resolve("~/"), "~/", tail
	}
	literal := strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]", `\`, `\\`).Replace(filepath.ToSlash(base))
	matches, err := filepath.Glob(filepath.Join(literal, rest))
	var paths []string
	for _, match := range matches {
		name := filepath.Base(match)
		hidden := strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$")
		askedFor := filepath.Base(pattern)[0] == name[0]
		if info, err := os.Stat(match); err == nil && info.IsDir() || hidden && !askedFor {
			continue
		}
		if relative, err := filepath.Rel(base, match); err == nil {
			match = relative
		}
		paths = append(paths, prefix+filepath.ToSlash(match))
	}
	slices.SortFunc(paths, func(a, b string) int { return cmp.Or(naturalOrder(a, b), cmp.Compare(a, b)) })
	return paths, err
}

// naturalOrder compares runs of digits by value, so that s10 follows s9.
func naturalOrder(a, b string) int {
	const digits = "0123456789"
	for a != "" && b != "" {
		i, j := len(a)-len(strings.TrimLeft(a, digits)), len(b)-len(strings.TrimLeft(b, digits))
		order := cmp.Compare(a[0], b[0])
		if i > 0 && j > 0 {
			x, y := strings.TrimLeft(a[:i], "0"), strings.TrimLeft(b[:j], "0")
			order = cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(x, y))
		}
		if order != 0 {
			return order
		}
		a, b = a[max(i, 1):], b[max(j, 1):]
	}
	return cmp.Compare(a, b)
}
