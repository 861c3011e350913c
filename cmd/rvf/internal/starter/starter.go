// Package starter drafts a commented configuration for some files, from what
// they turn out to need.
package starter

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rvf/framework/host/config"
	"rvf/framework/host/load"
	"rvf/framework/host/pluginhost"
	"rvf/framework/read/input"
	"rvf/framework/read/table"
)

// noticedPairs is how many networks are searched for unmatched names.
const noticedPairs = 3

// Plan is a configuration, with what its user should know.
type Plan struct {
	// Choices are the settings that were made for the user, to be checked.
	Choices []string
	// Obstacles must be removed before the configuration runs.
	Obstacles []string

	cfg *config.Config
	// By network: the node table beside it, and a comment on its options.
	tables, remarks map[string]string
}

// New tries the files, and settles what it can. cast is the cast list for
// plain texts, or empty to look for one.
func New(ctx context.Context, cfg *config.Config, host *pluginhost.Host, cast string) (*Plan, error) {
	p := &Plan{cfg: cfg, tables: map[string]string{}, remarks: map[string]string{}}
	cast, err := p.sortFiles(cast)
	if err != nil {
		return nil, err
	}
	for i, w := range cfg.Networks {
		if isText(w) {
			cfg.Networks[i].Reader = "csv" // until that fails
		}
	}
	// One setting can reveal the need for the next, as a weight does row numbers.
	var loaded []load.Loaded
	for changed := true; changed; {
		if loaded, err = load.All(ctx, cfg, host); err != nil {
			return nil, err
		}
		changed = false
		for i, l := range loaded {
			changed = p.settle(&cfg.Networks[i], l, cast) || changed
		}
	}
	p.review(loaded)
	return p, nil
}

// sortFiles takes the node tables, the alias table and the cast list out of the networks.
func (p *Plan) sortFiles(cast string) (string, error) {
	aside := map[string]bool{filepath.Clean(cast): true}
	hasText := slices.ContainsFunc(p.cfg.Networks, isText)
	for _, w := range p.cfg.Networks {
		if _, err := os.Stat(p.cfg.Resolve(w.Path)); err != nil {
			return "", fmt.Errorf("%s: no such file; check the name", w.Path)
		}
		p.tables[w.Name] = p.nodeTableOf(w.Path)
		aside[p.tables[w.Name]] = true
		switch {
		case cast == "" && hasText && p.isCastList(w.Path):
			cast, aside[filepath.Clean(w.Path)] = w.Path, true
		case p.cfg.Aliases == "" && p.hasNameAnd("alias", w.Path):
			p.cfg.Aliases, aside[filepath.Clean(w.Path)] = w.Path, true
		}
	}
	p.cfg.Networks = slices.DeleteFunc(p.cfg.Networks, func(w config.Network) bool { return aside[filepath.Clean(w.Path)] })
	if len(p.cfg.Networks) == 0 {
		return "", errors.New("none of these files is a network; name the edge lists, matrices, GraphML or GEXF files, or texts")
	}
	return cast, nil
}

func isText(w config.Network) bool {
	return slices.Contains([]string{".txt", ".text", ".md", ".fountain"}, strings.ToLower(filepath.Ext(w.Path)))
}

// nodeTableOf finds x-nodes.csv beside x-edges.csv, and the like.
func (p *Plan) nodeTableOf(path string) string {
	folder, name := filepath.Split(path)
	for _, edges := range []string{"edgelist", "edge", "link", "Edge", "Link", "EDGE"} {
		for _, nodes := range []string{"node", "nodes", "nodelist", "Node", "NODE"} {
			if at := strings.LastIndex(name, edges); at >= 0 {
				candidate := filepath.Join(folder, name[:at]+nodes+name[at+len(edges):])
				if _, err := os.Stat(p.cfg.Resolve(candidate)); err == nil {
					return candidate
				}
			}
		}
	}
	return ""
}

func (p *Plan) isCastList(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return name == "cast.csv" || strings.HasSuffix(name, "-cast.csv") || p.hasNameAnd("aliases", path)
}

// hasNameAnd reports whether a file is a table with the column "name" and another.
func (p *Plan) hasNameAnd(column, path string) bool {
	r, err := table.Open(p.cfg.Resolve(path), table.Options{IsHeader: table.AnyOf(column)})
	if err != nil {
		return false
	}
	defer r.Close()
	return r.Header.Column("name") >= 0
}

// settle makes a setting that a network lacks, and reports whether it did.
func (p *Plan) settle(w *config.Network, l load.Loaded, cast string) bool {
	var unclear *input.UnclearWeight
	switch {
	case errors.As(l.Err, &unclear) && w.Options == nil && (!isText(*w) || cast == ""):
		w.Options = map[string]any{"weight": "none"}
		p.remarks[w.Name] = "CHECK: each row counts 1. The weight could instead be: " + strings.Join(unclear.Choices, ", ")
		p.Choices = append(p.Choices, fmt.Sprintf("%s: no weight is evident, so each row counts 1. If the weight is %s, write that in place of none.",
			w.Name, strings.Join(unclear.Choices, " or ")))
	case isText(*w) && w.Reader != "text" && (l.Err != nil || cast != ""):
		if cast == "" {
			cast = filepath.Join(filepath.Dir(w.Path), "cast.csv")
		}
		w.Reader, w.Options = "text", map[string]any{"cast": cast}
		p.remarks[w.Name] = "A story: characters named close together are joined. For more options: rvf plugin describe text"
		if l.Err != nil {
			p.Choices = append(p.Choices, fmt.Sprintf("%s is taken for a story, with the cast list %s.", w.Name, cast))
		}
	case l.Err == nil && l.Network.NamedByRowNumbers() && w.Nodes == nil && p.tables[w.Name] != "":
		w.Nodes = &config.NodeTable{Path: p.tables[w.Name]}
		p.Choices = append(p.Choices, fmt.Sprintf("%s has row numbers for names, so they are taken from %s.", w.Name, w.Nodes.Path))
	case l.Err == nil && l.Network.Graph.Directed && size(l.Network.LargestComponent(true)) < 2:
		w.Options = maps.Collect(maps.All(w.Options))
		w.Options["directed"] = false
		p.Choices = append(p.Choices, fmt.Sprintf("No walk along the arrows of %s returns, as commute time needs, so its direction is ignored.", w.Name))
	default:
		return false
	}
	return true
}

func size(component []bool) int {
	return len(slices.DeleteFunc(component, func(inside bool) bool { return !inside }))
}

// review looks at the networks together.
func (p *Plan) review(loaded []load.Loaded) {
	var networks, numbered []*input.Network
	for i, l := range loaded {
		if l.Err != nil {
			p.Obstacles = append(p.Obstacles, p.obstacle(p.cfg.Networks[i], l.Err))
			continue
		}
		n := l.Network
		if networks = append(networks, n); n.NamedByRowNumbers() {
			numbered = append(numbered, n)
		}
		if kept := size(n.LargestComponent(n.Graph.Directed)); kept < n.Graph.Len() && p.cfg.Components != "largest" {
			p.cfg.Components = "largest"
			p.Choices = append(p.Choices, fmt.Sprintf("Only %d of the %d nodes of %s all reach each other, so just the largest component of each network is used.", kept, n.Graph.Len(), n.Record.Name))
		}
	}
	if len(numbered) > 1 {
		p.Obstacles = append(p.Obstacles, input.Comparable(numbered[0], numbered[1]).Error())
	}
	if len(loaded) < 2 {
		p.Choices = append(p.Choices, "There is one network; add another to compare it with.")
	}
	for i := 1; i < min(len(networks), 1+noticedPairs); i++ {
		for _, notice := range input.MatchNotices(networks[0], networks[i]) {
			p.Choices = append(p.Choices, notice.Message)
		}
	}
}

func (p *Plan) obstacle(w config.Network, err error) string {
	if cast, ok := w.Options["cast"].(string); ok {
		if _, missing := os.Stat(p.cfg.Resolve(cast)); missing != nil {
			return fmt.Sprintf("%s needs a cast list; rvf cast drafts one, to be saved as %s. If it is an edge list, rvf inspect says why it was not read as one", w.Path, cast)
		}
	}
	return err.Error()
}
