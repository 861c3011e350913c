// Package load reads a configuration's networks through their readers, with their tables.
package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"runtime"
	"slices"
	"strconv"
	"sync"

	"golang.org/x/sync/errgroup"

	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/framework/read/input"
	"rvf/framework/read/textfile"
	"rvf/framework/result"
	"rvf/framework/sdk"
)

// Loaded is a network, or why it could not be read. Both are nil for one that was not wanted.
type Loaded struct {
	Network *input.Network
	Err     error
}

// Check finds unknown readers and reader options, and a missing table of
// aliases, before any work. What is wrong with one file is left to Some.
func Check(ctx context.Context, cfg *config.Config, host *pluginhost.Host) error {
	for _, w := range cfg.Networks {
		reader, err := readerOf(ctx, host, w)
		if err == nil {
			_, err = readerOptions(reader, w)
		} else if w.Reader == "" || !errors.Is(err, pluginhost.ErrUnknown) {
			continue
		}
		if err != nil {
			return fmt.Errorf("network %q: %w", w.Name, err)
		}
	}
	if cfg.AliasFile.Path != "" {
		return exists(cfg, cfg.AliasFile.Path)
	}
	return nil
}

func readerOf(ctx context.Context, host *pluginhost.Host, w config.Network) (*pluginhost.Plugin, error) {
	if w.Reader != "" {
		return host.Reader(ctx, w.Reader)
	}
	return host.ReaderGiven(ctx, w.Path, w.Options)
}

func readerOptions(reader *pluginhost.Plugin, w config.Network) (sdk.Options, error) {
	if year, ok := w.Options["weight"].(float64); ok { // a column may be named 2019
		w.Options = maps.Clone(w.Options)
		w.Options["weight"] = strconv.FormatFloat(year, 'f', -1, 64)
	}
	common := slices.DeleteFunc(input.ReaderOptions(), func(o sdk.Option) bool { return isOwn(reader, o.Name) })
	return reader.Options(w.Options, common...)
}

// isOwn reports whether a reader declares an option, and so applies it in place
// of the rules. The weight and the direction are always the rules' too.
func isOwn(reader *pluginhost.Plugin, option string) bool {
	if option == "weight" || option == "directed" {
		return false
	}
	return slices.ContainsFunc(reader.Info().Options, func(o sdk.Option) bool { return o.Name == option })
}

func forRules(reader *pluginhost.Plugin, options sdk.Options) sdk.Options {
	options = maps.Clone(options)
	maps.DeleteFunc(options, func(name string, _ any) bool { return isOwn(reader, name) })
	return options
}

// Of more than manyFiles networks, each is small beside the whole, and waits on its reader more than it computes.
const manyFiles = 50

// Some reads the wanted networks, or all of them if the shared cast must be
// found. The result is indexed like cfg.Networks. loaded, unless nil, is called
// after each wanted one, never twice at once.
func Some(ctx context.Context, cfg *config.Config, host *pluginhost.Host, wanted []int, loaded func()) []Loaded {
	isWanted := make([]bool, len(cfg.Networks))
	for _, i := range wanted {
		isWanted[i] = true
	}
	l := &loader{cfg: cfg, host: host}
	all := make([]Loaded, len(cfg.Networks))
	var progress sync.Mutex
	var group errgroup.Group
	atOnce := cmp.Or(cfg.Jobs, runtime.GOMAXPROCS(0))
	if len(wanted) > manyFiles {
		atOnce *= 3
	}
	group.SetLimit(atOnce)
	for i, w := range cfg.Networks {
		if !isWanted[i] && !cfg.Cast.Shared {
			continue
		}
		group.Go(func() error {
			all[i].Network, all[i].Err = l.load(ctx, w)
			if isWanted[i] && loaded != nil {
				progress.Lock()
				defer progress.Unlock()
				loaded()
			}
			return nil
		})
	}
	_ = group.Wait() // each error is in its own Loaded
	if cfg.Cast.Shared {
		shareCast(all)
	}
	return all
}

// All checks the configuration and reads every network.
func All(ctx context.Context, cfg *config.Config, host *pluginhost.Host) ([]Loaded, error) {
	return AllReporting(ctx, cfg, host, func(string, int, int) {})
}

// AllReporting is All, and reports how many networks have been read.
func AllReporting(
	ctx context.Context, cfg *config.Config, host *pluginhost.Host, report func(stage string, done, total int),
) ([]Loaded, error) {
	if err := Check(ctx, cfg, host); err != nil {
		return nil, err
	}
	wanted := make([]int, len(cfg.Networks))
	for i := range wanted {
		wanted[i] = i
	}
	const stage = "reading networks"
	done := 0
	report(stage, done, len(wanted))
	all := Some(ctx, cfg, host, wanted, func() {
		done++
		report(stage, done, len(wanted))
	})
	return all, ctx.Err()
}

func shareCast(all []Loaded) {
	var networks []*input.Network
	var places []int
	for i, l := range all {
		if l.Err == nil {
			networks = append(networks, l.Network)
			places = append(places, i)
		}
	}
	for k, err := range input.ShareCast(networks, len(all)-len(networks)) {
		if err != nil {
			all[places[k]] = Loaded{Err: err}
		}
	}
}

func (l *loader) load(ctx context.Context, w config.Network) (*input.Network, error) {
	if err := cmp.Or(ctx.Err(), exists(l.cfg, w.Path)); err != nil {
		return nil, err
	}
	reader, err := readerOf(ctx, l.host, w)
	if err != nil {
		return nil, textfile.Locate(w.Path, err)
	}
	options, err := readerOptions(reader, w)
	if err != nil {
		return nil, textfile.Locate(w.Path, err)
	}
	files := inputFiles(l.cfg, w, reader.Info(), options)
	for _, path := range files[1:] {
		if err := exists(l.cfg, path); err != nil {
			return nil, err
		}
	}
	var plugin result.Plugin
	var inputs []result.Input
	var hashing errgroup.Group
	hashing.Go(func() (err error) {
		plugin = reader.Record()
		inputs, err = l.hashes(files)
		return err
	})
	n, err := l.read(ctx, reader, w, options)
	if err := cmp.Or(err, hashing.Wait()); err != nil {
		return nil, err
	}
	n.Reader, n.Record.Reader, n.Record.Inputs = plugin, reader.Info().Name, inputs
	return n, nil
}

func (l *loader) read(
	ctx context.Context, reader *pluginhost.Plugin, w config.Network, options sdk.Options,
) (*input.Network, error) {
	rules, err := l.rules(w, forRules(reader, options))
	if err != nil {
		return nil, err
	}
	source := w.Path
	if sheet := options.String("sheet"); sheet != "" {
		source = fmt.Sprintf("sheet %q of %s", sheet, w.Path)
	}
	raw, err := reader.Read(pluginhost.ForNetwork(ctx, w.Name), l.cfg.Resolve(w.Path), options)
	if _, isFault := errors.AsType[*sdk.Error](err); isFault && w.Reader == "" {
		return nil, l.host.SuggestReaders(textfile.Locate(source, err), w.Path, reader)
	}
	if err != nil {
		return nil, textfile.Locate(source, err)
	}
	return input.Build(w.Name, source, raw, rules)
}

// inputFiles lists the network's file, then every file that shapes it.
func inputFiles(cfg *config.Config, w config.Network, reader sdk.Info, options sdk.Options) []string {
	files := []string{w.Path}
	for _, option := range reader.Options {
		if option.Type == sdk.File {
			files = append(files, options.String(option.Name))
		}
	}
	files = append(files, w.NodeFile.Path, w.AliasFile.Path, cfg.AliasFile.Path)
	return slices.DeleteFunc(files, func(path string) bool { return path == "" })
}

// exists refuses a pipe too, which could not be both read and hashed.
func exists(cfg *config.Config, path string) error {
	info, err := os.Stat(cfg.Resolve(path))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s: no such file; check the name, "+
			"which starts from the configuration's folder if there is one", path)
	case err != nil:
		return textfile.Locate(path, cmp.Or(errors.Unwrap(err), err))
	case info.IsDir():
		return fmt.Errorf("%s: this is a folder; name its files, as %[1]s/*.csv", path)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s: this is not an ordinary file; save its content in one", path)
	}
	return nil
}
