// Package starter drafts a commented configuration for some files, from what
// they turn out to need.
package starter

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rvf/framework/host/config"
	"rvf/framework/host/load"
	"rvf/framework/host/pluginhost"
	"rvf/framework/read/input"
	"rvf/framework/sdk"
)

// noticedPairs is how many networks are searched for unmatched names.
const noticedPairs = 3

// Plan is a configuration, with what its user should know.
type Plan struct {
	// Choices are the settings that were made for the user, to be checked.
	Choices []string
	// Obstacles must be removed before the configuration runs.
	Obstacles []string

	cfg  *config.Config
	host *pluginhost.Host
	cast string
	// By network: its node table, a comment on its options, and the option that holds its cast list.
	tables, remarks, castOptions map[string]string
}

// New tries the files, and settles what it can. cast is the cast list for
// plain texts, or empty to look for one.
func New(ctx context.Context, cfg *config.Config, host *pluginhost.Host, cast string) (*Plan, error) {
	p := &Plan{cfg: cfg, host: host, cast: cast}
	p.tables, p.remarks, p.castOptions = map[string]string{}, map[string]string{}, map[string]string{}
	if err := p.sortFiles(); err != nil {
		return nil, err
	}
	for i, w := range cfg.Networks {
		readers := host.ReadersOf(w.Path)
		if len(readers) > 0 && !slices.ContainsFunc(readers, needsNothing) {
			p.readAsStory(&cfg.Networks[i])
		}
	}
	// One setting can reveal the need for the next, as a weight does row numbers.
	for {
		loaded, err := load.All(ctx, cfg, host)
		if err != nil {
			return nil, err
		}
		loaded = p.setNodeTablesAside(loaded)
		changed := false
		for i, l := range loaded {
			changed = p.settle(&cfg.Networks[i], l) || changed
		}
		if !changed {
			p.review(loaded)
			return p, nil
		}
	}
}

func needsNothing(reader *pluginhost.Plugin) bool { return reader.RequiredOption() == nil }

// storyReader returns the reader of a file that needs another file, which is its cast list, or nil.
func (p *Plan) storyReader(path string) *pluginhost.Plugin {
	for _, reader := range p.host.ReadersOf(path) {
		if option := reader.RequiredOption(); option != nil && option.Type == sdk.File {
			return reader
		}
	}
	return nil
}

func (p *Plan) mayBeStory(w config.Network) bool { return p.storyReader(w.Path) != nil }

func (p *Plan) castOf(w config.Network) string {
	return cmp.Or(p.cast, filepath.Join(filepath.Dir(w.Path), "cast.csv"))
}

// readerWithoutCast returns another reader to try on a story that has no cast list, or nil.
func (p *Plan) readerWithoutCast(w config.Network) *pluginhost.Plugin {
	if _, missing := os.Stat(p.cfg.Resolve(p.castOf(w))); missing == nil || p.cast != "" || w.Reader != "" {
		return nil
	}
	for _, reader := range p.host.ReadersOf(w.Path) {
		if reader.Info().Reads != "" && needsNothing(reader) {
			return reader
		}
	}
	return nil
}

// readAsStory gives a network the reader that needs a cast list, and returns that list.
func (p *Plan) readAsStory(w *config.Network) (cast string) {
	reader := p.storyReader(w.Path)
	if reader == nil {
		return ""
	}
	cast = p.castOf(*w)
	option := reader.RequiredOption().Name
	w.Reader, w.Options = reader.Info().Name, map[string]any{option: cast}
	p.castOptions[w.Name] = option
	p.remarks[w.Name] = "A story, read with a cast list. For more options: rvf plugin describe " + w.Reader
	return cast
}

func (p *Plan) choosef(format string, args ...any) {
	p.Choices = append(p.Choices, fmt.Sprintf(format, args...))
}

// settle makes a setting that a network lacks, and reports whether it did.
func (p *Plan) settle(w *config.Network, l load.Loaded) bool {
	unclear, weightIsUnclear := errors.AsType[*input.UnclearWeight](l.Err)
	mayBeStory := p.castOptions[w.Name] == "" && p.mayBeStory(*w)
	other := p.readerWithoutCast(*w)
	switch {
	case mayBeStory && l.Err != nil && !weightIsUnclear && other != nil:
		w.Reader = other.Info().Name
		p.remarks[w.Name] = "This file is taken for " + other.Info().Reads + "."
	case mayBeStory && (p.cast != "" || l.Err != nil && !weightIsUnclear):
		if cast := p.readAsStory(w); l.Err != nil {
			p.choosef("%s is taken for a story, with the cast list %s.", w.Name, cast)
		}
	case weightIsUnclear && w.Options == nil:
		w.Options = map[string]any{"weight": sdk.NoWeight}
		p.remarks[w.Name] = "CHECK: each row counts 1. The weight could instead be: " +
			strings.Join(unclear.Choices, ", ")
		p.choosef("%s: no weight is evident, so each row counts 1. If the weight is %s, write that in place of none.",
			w.Name, strings.Join(unclear.Choices, " or "))
	case l.Err == nil && l.Network.NamedByRowNumbers() && w.NodeFile.Path == "" && p.tables[w.Name] != "":
		w.NodeFile.Path = p.tables[w.Name]
		p.choosef("%s has row numbers for names, so they are taken from %s.", w.Name, w.NodeFile.Path)
	default:
		return false
	}
	return true
}

// review looks at the networks together.
func (p *Plan) review(loaded []load.Loaded) {
	var networks []*input.Network
	for i, l := range loaded {
		if l.Err != nil {
			p.Obstacles = append(p.Obstacles, p.obstacle(p.cfg.Networks[i], l.Err))
		} else {
			networks = append(networks, l.Network)
		}
	}
	p.reviewComponents(networks)
	p.reviewNumbers(networks)
	if len(loaded) < 2 {
		p.choosef("There is one network; add another to compare it with.")
	}
	for i := 1; i < min(len(networks), 1+noticedPairs); i++ {
		for _, notice := range input.MatchNotices(networks[0], networks[i]) {
			p.Choices = append(p.Choices, notice.Message)
		}
	}
}

// reviewComponents leaves the choice to the user, because the largest component changes every distance's result.
func (p *Plan) reviewComponents(networks []*input.Network) {
	for _, n := range networks {
		outside := func(inside bool) bool { return !inside }
		if kept := len(slices.DeleteFunc(n.LargestComponent(n.Graph.Directed), outside)); kept < n.Graph.Len() {
			p.choosef("Only %d of the %d nodes of %s all reach each other. A default distance that needs a "+
				"connected network will be left out, unless you set components: largest.",
				kept, n.Graph.Len(), n.Record.Name)
			return
		}
	}
}

func (p *Plan) reviewNumbers(networks []*input.Network) {
	first := slices.IndexFunc(networks, (*input.Network).NamedByRowNumbers)
	if first < 0 {
		return
	}
	for _, other := range networks[first+1:] {
		if err := input.Comparable(networks[first], other); err != nil {
			p.Obstacles = append(p.Obstacles, err.Error())
			return
		}
	}
}

func (p *Plan) obstacle(w config.Network, err error) string {
	if cast, ok := w.Options[p.castOptions[w.Name]].(string); ok {
		if _, missing := os.Stat(p.cfg.Resolve(cast)); missing != nil {
			return fmt.Sprintf("%s needs a cast list; rvf cast drafts one, to be saved as %s. "+
				"If it is an edge list, rvf inspect says why it was not read as one", w.Path, cast)
		}
	}
	return err.Error()
}
