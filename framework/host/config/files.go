package config

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rvf/framework/read/textfile"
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
	add := func(values iter.Seq[any]) {
		for value := range values {
			if text, ok := value.(string); ok {
				paths = append(paths, text)
			}
		}
	}
	for _, w := range c.Networks {
		paths = append(paths, w.Path, w.NodeFile.Path, w.AliasFile.Path)
		add(maps.Values(w.Options))
	}
	for _, d := range c.Distances {
		add(maps.Values(d.Options))
		for _, values := range d.Sweep {
			add(slices.Values(values))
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

// AddFiles adds a network for each path or match of a pattern, under a name of its own.
func (c *Config) AddFiles(paths ...string) error {
	for _, path := range paths {
		group, err := c.expand(Network{Path: path})
		if err != nil {
			return err
		}
		c.Networks = append(c.Networks, group...)
	}
	c.nameNetworks()
	return nil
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

// nameNetworks names the unnamed by their file, adding the extension or the
// folders, and at last a number, where that is not enough.
func (c *Config) nameNetworks() {
	taken := map[string]bool{}
	groups := map[string][]*Network{}
	var stems []string
	for i := range c.Networks {
		w := &c.Networks[i]
		if w.Name != "" {
			taken[w.Name] = true
			continue
		}
		stem := tail(w.Path, 1, false)
		if groups[stem] == nil {
			stems = append(stems, stem)
		}
		groups[stem] = append(groups[stem], w)
	}
	// Files whose stem is theirs alone choose first.
	slices.SortStableFunc(stems, func(a, b string) int { return len(groups[a]) - len(groups[b]) })
	for _, stem := range stems {
		names, number := distinctNames(groups[stem], taken), 1
		for i, w := range groups[stem] {
			w.Name = stem
			if names != nil {
				w.Name = names[i]
			}
			for taken[w.Name] {
				number++
				w.Name = fmt.Sprintf("%s-%d", stem, number)
			}
			taken[w.Name] = true
		}
	}
}

// distinctNames returns the shortest ends of the paths that tell them apart, or nil.
func distinctNames(group []*Network, taken map[string]bool) []string {
	const deepest = 6
	for attempt := range 2 * deepest {
		var names []string
		seen := map[string]bool{}
		for _, w := range group {
			name := tail(w.Path, 1+attempt/2, attempt%2 == 1)
			if seen[name] || taken[name] {
				break
			}
			names, seen[name] = append(names, name), true
		}
		if len(names) == len(group) {
			return names
		}
	}
	return nil
}

// tail joins the last parts of a path.
func tail(path string, parts int, extension bool) string {
	if !extension {
		path = textfile.WithoutGz(path)
	}
	if ext := filepath.Ext(path); !extension && ext != filepath.Base(path) {
		path = strings.TrimSuffix(path, ext)
	}
	isDots := func(part string) bool { return strings.Trim(part, ".") == "" }
	all := slices.DeleteFunc(strings.Split(filepath.ToSlash(path), "/"), isDots)
	return cmp.Or(strings.Join(all[max(0, len(all)-parts):], "-"), "network")
}
