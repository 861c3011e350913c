package pluginhost

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"rvf/framework/internal/wire"
	"rvf/framework/read/textfile"
	"rvf/framework/read/xmlfile"
	"rvf/framework/sdk"
	"rvf/internal/advice"
)

// ReaderGiven chooses the reader for a file and its options. Other people's
// plugins are asked only about an ending that no built-in reader takes.
func (h *Host) ReaderGiven(ctx context.Context, path string, options map[string]any) (*Plugin, error) {
	readers := h.ReadersOf(path)
	if len(readers) == 0 {
		return h.externalReader(ctx, path)
	}
	var root string
	if len(readers) > 1 && readers[0].info.XMLRoot != "" {
		root = xmlfile.Root(ctx, h.cfg.Resolve(path))
	}
	isGiven := func(o sdk.Option) bool { return o.Required && options[o.Name] != nil }
	preferences := []func(*Plugin) bool{
		func(p *Plugin) bool { return root != "" && p.info.XMLRoot == root },
		func(p *Plugin) bool { return slices.ContainsFunc(p.info.Options, isGiven) },
		func(p *Plugin) bool { return p.RequiredOption() == nil },
	}
	for _, isPreferred := range preferences {
		if i := slices.IndexFunc(readers, isPreferred); i >= 0 {
			return h.Reader(ctx, readers[i].name)
		}
	}
	return h.Reader(ctx, readers[0].name)
}

// ReadersOf lists the built-in readers that take a file's ending, with or without .gz after it.
func (h *Host) ReadersOf(path string) []*Plugin {
	var readers []*Plugin
	for _, p := range h.builtin {
		if p.knownKind == wire.Reader && slices.Contains(p.info.Extensions, textfile.Ending(path)) {
			readers = append(readers, p)
		}
	}
	return readers
}

// RequiredOption returns the first option that the plugin cannot do without, or nil.
func (p *Plugin) RequiredOption() *sdk.Option {
	if i := slices.IndexFunc(p.info.Options, func(o sdk.Option) bool { return o.Required }); i >= 0 {
		return &p.info.Options[i]
	}
	return nil
}

// SuggestReaders adds to the error of a reader that was chosen by ending how
// to choose each of the others that take the file and say what they read.
func (h *Host) SuggestReaders(err error, path string, chosen *Plugin) error {
	for _, p := range h.ReadersOf(path) {
		if p == chosen || p.info.Reads == "" || p.info.XMLRoot != "" {
			continue
		}
		if option := p.RequiredOption(); option != nil {
			err = advice.With(err, "if the file is %s, give the option %s (%s)", p.info.Reads, option.Name, option.Help)
		} else {
			err = advice.With(err, "if the file is %s, set reader to %s", p.info.Reads, p.name)
		}
	}
	return err
}

func (h *Host) externalReader(ctx context.Context, path string) (*Plugin, error) {
	base := strings.ToLower(filepath.Base(path))
	takes := func(ending string) bool { return strings.HasSuffix(base, strings.ToLower(ending)) }
	var readers []string
	for p := range h.Plugins {
		if p.knownKind != wire.Reader && p.knownKind != "" {
			continue
		}
		if err := p.Describe(ctx); err != nil {
			readers = append(readers, p.name+" (does not start)")
		} else if p.kind == wire.Reader {
			if slices.ContainsFunc(p.info.Extensions, takes) {
				return p, nil
			}
			readers = append(readers, fmt.Sprintf("%s (%s)", p.name, strings.Join(p.info.Extensions, " ")))
		}
	}
	if err := textfile.RefuseByEnding(path); err != nil {
		return nil, err
	}
	return nil, advice.With(fmt.Errorf("%w file type %q", ErrUnknown, textfile.Ending(path)),
		"export the network in a known format, or name its reader with --reader or in a configuration. "+
			"The readers are %s", strings.Join(readers, ", "))
}
