package starter

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"rvf/framework/host/config"
	"rvf/framework/host/load"
	"rvf/framework/read/input"
	"rvf/framework/read/table"
)

// sortFiles takes the alias table, the cast list and the node tables that have usual names out of the networks.
func (p *Plan) sortFiles() error {
	aside := map[string]bool{filepath.Clean(p.cast): true}
	hasStory := slices.ContainsFunc(p.cfg.Networks, p.mayBeStory)
	for _, w := range p.cfg.Networks {
		if _, err := os.Stat(p.cfg.Resolve(w.Path)); err != nil {
			return fmt.Errorf("%s: no such file; check the name", w.Path)
		}
		p.tables[w.Name] = p.nodeTableOf(w.Path)
		aside[p.tables[w.Name]] = true
		switch {
		case p.cast == "" && hasStory && p.isCastList(w.Path):
			p.cast, aside[filepath.Clean(w.Path)] = w.Path, true
		case p.cfg.AliasFile.Path == "" && p.hasNameAnd("alias", w.Path):
			p.cfg.AliasFile.Path, aside[filepath.Clean(w.Path)] = w.Path, true
		}
	}
	p.cfg.Networks = slices.DeleteFunc(p.cfg.Networks, func(w config.Network) bool {
		return aside[filepath.Clean(w.Path)]
	})
	if len(p.cfg.Networks) == 0 {
		return errors.New("none of these files is a network; name the edge lists, matrices, graph files or texts")
	}
	return nil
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

// setNodeTablesAside finds, among the files that are no networks, those that
// list most nodes of one that is. It returns what was loaded for the other files.
func (p *Plan) setNodeTablesAside(loaded []load.Loaded) (rest []load.Loaded) {
	var networks []config.Network
	fits := map[string][]string{} // the tables that list each network best
	best := map[string]float64{}
	for i, w := range p.cfg.Networks {
		listsNodes := false
		t := p.asNodeTable(w, loaded[i].Err)
		for k := 0; t != nil && k < len(loaded); k++ {
			if loaded[k].Err != nil {
				continue
			}
			name, share := p.cfg.Networks[k].Name, t.Coverage(loaded[k].Network)
			if share <= 0.5 {
				continue
			}
			listsNodes = true
			if share > best[name] {
				best[name], fits[name] = share, nil
			}
			if share == best[name] {
				fits[name] = append(fits[name], w.Path)
			}
		}
		if listsNodes {
			p.choosef("%s is a table of nodes, not a network.", w.Path)
		} else {
			networks, rest = append(networks, w), append(rest, loaded[i])
		}
	}
	for name, paths := range fits {
		if p.tables[name] == "" && len(paths) == 1 { // any table fits row numbers, so a tie decides nothing
			p.tables[name] = paths[0]
		}
	}
	p.cfg.Networks = networks
	return rest
}

// asNodeTable reads as a node table a file that could not be read as a network, or returns nil.
func (p *Plan) asNodeTable(w config.Network, loadErr error) *input.NodeTable {
	_, isNetwork := errors.AsType[*input.UnclearWeight](loadErr)
	if loadErr == nil || isNetwork || w.Reader != "" || w.NodeFile.Path != "" {
		return nil
	}
	t, err := input.ReadNodeTable(p.cfg.Resolve(w.Path), input.NodeColumns{Path: w.Path}, table.Options{})
	if unclear, ok := errors.AsType[*input.UnclearColumns](err); ok {
		return unclear.Table
	}
	return t
}
