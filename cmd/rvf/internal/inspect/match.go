package inspect

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"rvf/framework/host/config"
	"rvf/framework/host/load"
	"rvf/framework/read/input"
	"rvf/framework/read/match"
	"rvf/framework/read/table"
	"rvf/framework/read/textfile"
	"rvf/internal/english"
)

// Matching holds the unmatched names of some networks, with suggestions.
type Matching struct {
	networks []*input.Network
	entries  []*match.Entry
}

// Match suggests, for each network, partners among the names of those before it.
func Match(ctx context.Context, loaded []load.Loaded) (*Matching, error) {
	m := &Matching{}
	var versions []match.Version
	var faults []error
	for _, l := range loaded {
		faults = append(faults, l.Err)
		if l.Err == nil {
			n := l.Network
			m.networks, versions = append(m.networks, n), append(versions, n.Version())
		}
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	if len(versions) < 2 {
		return nil, errors.New("matching needs at least two networks; name another file")
	}
	for _, n := range m.networks[1:] {
		if err := input.Comparable(m.networks[0], n); err != nil {
			return nil, err
		}
	}
	var err error
	m.entries, err = match.Draft(ctx, versions)
	return m, err
}

// Describe sets each network beside the first, then lists the suggestions.
func (m *Matching) Describe(all bool) string {
	p := &page{all: all}
	others := m.networks[1:]
	k := p.limit(len(others), shown)
	for _, n := range others[:k] {
		p.overlap(m.networks[0], n)
	}
	if k < len(others) {
		p.linef("--all shows %s.", english.Count(len(others)-k, "more network"))
	}
	var likely, open []*match.Entry
	for _, e := range m.entries {
		if e.Likely {
			likely = append(likely, e)
		} else if len(e.Partners) > 0 {
			open = append(open, e)
		}
	}
	p.suggestions("Likely the same", likely)
	p.suggestions("Possibly the same", open)
	if len(likely)+len(open) == 0 {
		p.linef("No unshared name is like another.")
	}
	return p.String()
}

func (p *page) overlap(a, b *input.Network) {
	in := func(n, other *input.Network, want bool) func(int) bool {
		return func(i int) bool {
			_, shared := slices.BinarySearch(other.Keys, n.Keys[i])
			return shared == want
		}
	}
	list, count, weightA := p.weighed(a, in(a, b, true))
	_, _, weightB := p.weighed(b, in(b, a, true))
	p.linef("%s and %s share %s, with %s and %s of their weight",
		a.Record.Name, b.Record.Name, english.Count(count, "node"), english.Percent(weightA), english.Percent(weightB))
	if count > 0 {
		p.linef("  shared: %s", list)
	}
	for _, pair := range [][2]*input.Network{{a, b}, {b, a}} {
		if list, count, weight := p.weighed(pair[0], in(pair[0], pair[1], false)); count > 0 {
			p.linef("  only in %s, %s with %s: %s",
				pair[0].Record.Name, english.Count(count, "node"), english.Percent(weight), list)
		}
	}
	p.linef("")
}

func (p *page) suggestions(title string, entries []*match.Entry) {
	if len(entries) == 0 {
		return
	}
	p.linef("%s (%d):", title, len(entries))
	k := p.limit(len(entries), 2*shown)
	for _, e := range entries[:k] {
		best := e.Partners[0]
		p.linef("  %s (%s) = %s (%s): %s",
			e.Name, english.Percent(e.Weight), best.Name, english.Percent(best.Weight), best.Why)
	}
	if k < len(entries) {
		p.linef("  and %d more", len(entries)-k)
	}
	p.linef("")
}

// Table returns the alias table to edit. It repeats the rows of the
// configuration's own, so that it can take that one's place.
func (m *Matching) Table(cfg *config.Config) ([]byte, error) {
	var kept []match.Alias
	if file := cfg.AliasFile; file.Path != "" {
		format := table.Options{Encoding: file.Encoding, Sheet: file.Sheet, KeepNA: keepsNA(cfg)}
		rows, err := match.ReadAliases(cfg.Resolve(file.Path), format)
		if err != nil {
			return nil, textfile.Locate(file.Path, err)
		}
		kept = slices.DeleteFunc(rows, func(row match.Alias) bool { return row.Name == "" })
	}
	var text bytes.Buffer
	err := match.WriteAliases(&text, kept, m.entries)
	return text.Bytes(), err
}

func keepsNA(cfg *config.Config) bool {
	return slices.ContainsFunc(cfg.Networks, func(w config.Network) bool {
		return w.Options[input.KeepNAOption] == true
	})
}
