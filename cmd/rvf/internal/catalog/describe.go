package catalog

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"rvf/framework/host/pluginhost"
	"rvf/framework/sdk"
	"rvf/internal/english"
)

// Entry is a plugin as it describes itself, and where it was found.
type Entry struct {
	sdk.Info
	Kind    string   `json:"kind"`
	Origin  string   `json:"origin"`
	Command []string `json:"command,omitempty"`
	SHA256  string   `json:"sha256"`
	// Hidden is set where an earlier plugin of that name and kind is used instead.
	Hidden bool `json:"hidden,omitempty"`
}

// NewEntry describes a plugin that has been found.
func NewEntry(p *pluginhost.Plugin) Entry {
	return Entry{Info: p.Info(), Kind: p.Kind(), Origin: p.Origin(), Command: p.Command(), SHA256: p.Record().SHA256}
}

// List asks every plugin what it is. Those that do not answer are in the error.
func List(ctx context.Context, host *pluginhost.Host) ([]Entry, error) {
	var entries []Entry
	var failures error
	for p := range host.Plugins {
		if err := p.Describe(ctx); err != nil {
			failures = errors.Join(failures, err)
			continue
		}
		p.Stop()
		entry := NewEntry(p)
		entry.Hidden = slices.ContainsFunc(entries, func(e Entry) bool {
			return e.Name == entry.Name && e.Kind == entry.Kind
		})
		entries = append(entries, entry)
	}
	slices.SortStableFunc(entries, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Name, b.Name))
	})
	return entries, failures
}

// WriteJSON writes the entries as an array.
func WriteJSON(w io.Writer, entries []Entry) error {
	encoder := json.NewEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(entries)
}

// page aligns columns, and keeps what plugins say from steering the terminal.
type page struct{ *tabwriter.Writer }

func newPage(w io.Writer) page { return page{tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)} }

func (p page) row(cells ...string) {
	for i, cell := range cells {
		cells[i] = english.Printable(cell)
	}
	_, _ = fmt.Fprintln(p, strings.Join(cells, "\t")) // Flush reports a failure
}

// WriteList writes a line for each entry.
func WriteList(w io.Writer, entries []Entry) error {
	p := newPage(w)
	p.row("KIND", "NAME", "VERSION", "FROM", "SUMMARY")
	for _, e := range entries {
		if e.Hidden {
			e.Summary = "(not used: the one above takes its name)"
		}
		p.row(e.Kind, e.Name, cmp.Or(e.Version, "-"), e.Origin, e.Summary)
	}
	return p.Flush()
}

// WriteDetails writes all that is known of each entry.
func WriteDetails(w io.Writer, entries []Entry) error {
	p := newPage(w)
	for i, e := range entries {
		if i > 0 {
			p.row()
		}
		p.row(fmt.Sprintf("%s (%s): %s", e.Name, e.Kind, e.Summary))
		p.row()
		fact := func(name, value string) {
			if value != "" {
				p.row("  "+name, value)
			}
		}
		fact("version", e.Version)
		fact("from", e.Origin)
		if e.Command != nil {
			fact("runs", strings.Join(e.Command, " "))
			fact("sha256", e.SHA256)
		}
		fact("file types", strings.Join(e.Extensions, " "))
		if e.Kind == "distance" {
			needs, direction := "any network, connected or not", "ignored: a directed network is made undirected"
			if e.Needs.Connected {
				needs = "a connected network"
			}
			if e.Needs.Direction {
				direction = "followed"
			}
			fact("needs", needs)
			fact("direction", direction)
		}
		if len(e.Options) > 0 {
			p.row()
			p.row("  OPTION", "VALUES", "DEFAULT", "MEANING")
		}
		for _, option := range e.Options {
			p.row("  "+option.Name, values(option), defaultOf(option), option.Help)
		}
	}
	return p.Flush()
}

func values(option sdk.Option) string {
	if option.Positive {
		return string(option.Type) + " > 0"
	}
	return cmp.Or(strings.Join(option.Choices, ", "), string(option.Type))
}

func defaultOf(option sdk.Option) string {
	switch {
	case option.Default != nil:
		return fmt.Sprint(option.Default)
	case option.Required:
		return "required"
	}
	return "-"
}
