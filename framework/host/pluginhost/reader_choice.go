package pluginhost

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"rvf/framework/internal/wire"
	"rvf/framework/sdk"
)

// ReaderGiven is ReaderFor, except that where built-in readers share an ending,
// as .txt may be a table or a story, it prefers one whose required option is given.
func (h *Host) ReaderGiven(ctx context.Context, path string, options map[string]any) (*Plugin, error) {
	isGiven := func(o sdk.Option) bool { return o.Required && options[o.Name] != nil }
	for _, p := range h.builtin {
		if p.knownKind == wire.Reader && slices.Contains(p.info.Extensions, strings.ToLower(filepath.Ext(path))) && slices.ContainsFunc(p.info.Options, isGiven) {
			return h.Reader(ctx, p.name)
		}
	}
	return h.ReaderFor(ctx, path)
}
