package starter

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"rvf/internal/english"
)

const settings = `
# Names match whatever their case, and space, _ and - count as one.
# match: exact

# "largest" keeps each network's largest component; commute time needs a connected network.
# components: largest

# How much a node counts: by its "strength" (the weight of its edges), or "uniform".
node_weights: strength

# Restrict every network before distances are computed.
# cast:
#   exclude: [Narrator]
#   top: 30
#   shared: true

# Without this list, rvf uses the default distances that apply. For others: rvf plugin list
# distances:
#   - plugin: diffusive
#     options: {t: 5}   # or, for several values, sweep: {t: [1, 5, 20]}

# The pairs: all, consecutive or {against: NAME}.
compare: all

reports: [html, csv]
output: results
`

// YAML returns the configuration, to be saved at path.
func (p *Plan) YAML(path string) []byte {
	folder := filepath.Dir(p.cfg.Resolve(path))
	if physical, err := filepath.EvalSymlinks(folder); err == nil {
		folder = physical
	}
	file := func(name string) string {
		if relative, err := filepath.Rel(folder, p.cfg.Resolve(name)); err == nil && !filepath.IsAbs(name) {
			name = relative
		}
		return quote(filepath.ToSlash(name))
	}
	text := []byte("# An experiment for rvf run. Paths start from this file's folder.\n" +
		"# rvf inspect shows how each network is read.\n\nnetworks:\n")
	for _, w := range p.cfg.Networks {
		text = fmt.Appendf(text, "  - path: %s\n    name: %s\n", file(w.Path), quote(w.Name))
		if w.Reader != "" {
			text = fmt.Appendf(text, "    reader: %s\n", w.Reader)
		}
		if remark := p.remarks[w.Name]; remark != "" {
			text = fmt.Appendf(text, "    # %s\n", english.Printable(remark))
		}
		if w.Options != nil {
			text = append(text, "    options:\n"...)
		}
		for _, name := range slices.Sorted(maps.Keys(w.Options)) {
			value := fmt.Sprint(w.Options[name])
			if name == p.castOptions[w.Name] {
				value = file(value)
			}
			text = fmt.Appendf(text, "      %s: %s\n", name, value)
		}
		if w.NodeFile.Path != "" {
			text = fmt.Appendf(text, "    nodes: {path: %s}   # add weight: COLUMN for node weights\n",
				file(w.NodeFile.Path))
		} else if table := p.tables[w.Name]; table != "" {
			text = fmt.Appendf(text, "    # nodes: {path: %s}   # to take names or node weights from this table\n",
				file(table))
		}
	}
	text = append(text, "\n# A table with the columns alias and name, for nodes that go by several names. "+
		"rvf match drafts one.\n"...)
	if p.cfg.AliasFile.Path != "" {
		text = fmt.Appendf(text, "aliases: %s\n", file(p.cfg.AliasFile.Path))
	} else {
		text = append(text, "# aliases: names.csv\n"...)
	}
	return append(text, settings...)
}

// quote leaves a plain word or path as it is. YAML reads Go's escapes.
func quote(text string) string {
	special := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._-/", r)
	}
	if strings.ContainsFunc(text, special) || strings.HasPrefix(text, "-") || strings.EqualFold(text, "null") {
		return strconv.Quote(text)
	}
	return text
}
