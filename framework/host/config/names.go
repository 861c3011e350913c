package config

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"rvf/framework/read/textfile"
)

// nameNetworks names the unnamed by their file. Where that is not enough it adds the extension
// or the folders, or takes the sheet, and at last adds a number.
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

// distinctNames returns the shortest names that tell a group's networks apart, or nil.
func distinctNames(group []*Network, taken map[string]bool) []string {
	const deepest = 6
	var namings []naming
	for parts := 1; parts <= deepest; parts++ {
		namings = append(namings, byPath(parts, false), byPath(parts, true))
	}
	namings = append(namings, bySheet)
	for _, nameOf := range namings {
		var names []string
		seen := map[string]bool{}
		for _, w := range group {
			name := nameOf(w)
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

type naming func(*Network) string

func byPath(parts int, extension bool) naming {
	return func(w *Network) string { return tail(w.Path, parts, extension) }
}

func bySheet(w *Network) string {
	if sheet := w.Options["sheet"]; sheet != nil {
		return fmt.Sprint(sheet)
	}
	return tail(w.Path, 1, false)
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
