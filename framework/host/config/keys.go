package config

import (
	"encoding/json"
	"maps"
	"os"
	"strings"
	"time"
)

// defaultCache is the folder that "cache: true" stands for.
const defaultCache = ".rvf-cache"

func (d *decoder) root(n *node) error {
	if err := d.object(n, "", d.rootFields()); err != nil {
		return err
	}
	return d.declareDistances()
}

func (d *decoder) rootFields() fields {
	c := d.config
	return fields{
		"$schema":        new(string), // for editors
		"networks":       d.networks,
		"aliases":        d.table(&c.AliasFile, nil),
		"match":          &c.Match,
		"loops":          &c.Loops,
		"components":     &c.Components,
		"node_weights":   &c.NodeWeights,
		"cast":           fields{"exclude": &c.Cast.Exclude, "top": &c.Cast.Top, "shared": &c.Cast.Shared},
		"distances":      each(d, &c.Distances, d.distance),
		"plugins":        each(d, &c.Plugins, d.plugin),
		"plugin_folders": &c.PluginFolders,
		"compare":        d.compare,
		"dimensions":     &c.Dimensions,
		"permutations": func(n *node, key string) error {
			c.Permutations = new(int)
			return d.set(n, key, c.Permutations)
		},
		"replicates": func(n *node, key string) error {
			c.Replicates = new(int)
			return d.set(n, key, c.Replicates)
		},
		"versions": d.table(&c.Versions, nil),
		"tests":    each(d, &c.Tests, d.test),
		"parts":    &c.Parts,
		"seed":     &c.Seed,
		"details":  &c.Details,
		"matrices": &c.Matrices,
		"reports":  each(d, &c.Reports, d.report),
		"output":   d.path(&c.Output),
		"cache":    d.cache,
		"jobs":     &c.Jobs,
		"memory":   parsed(&c.Memory, ParseMemory),
	}
}

// parsed reads a text that has a syntax of its own.
func parsed[T any](target *T, parse func(string) (T, error)) setter {
	return func(n *node, key string) error {
		text, err := n.asText(key)
		if err != nil {
			return err
		}
		if *target, err = parse(text); err != nil {
			return faultf(key, "%v", err)
		}
		return nil
	}
}

// short reads a mapping or, into brief, the text that stands for one.
func (d *decoder) short(n *node, key string, brief any, known fields) error {
	if n.kind == scalar {
		return d.set(n, key, brief)
	}
	return d.object(n, key, known)
}

// table reads a path, or a path with the way to open it and any further keys.
func (d *decoder) table(file *TableFile, further fields) setter {
	return func(n *node, key string) error {
		known := fields{"path": d.path(&file.Path), "encoding": &file.Encoding, "sheet": &file.Sheet}
		maps.Copy(known, further)
		if n.origin != "" {
			n = tableSpec(n)
		}
		err := d.short(n, key, known["path"], known)
		if err == nil && n.kind == mapping && file.Path == "" {
			return faultf(key, `a table needs a "path"`)
		}
		return err
	}
}

func (d *decoder) nodeTable(file *NodeFile) setter {
	return d.table(&file.TableFile, fields{"id": &file.ID, "name": &file.Name, "weight": &file.Weight})
}

// path reads a path, which starts from the working folder unless the file gives it.
func (d *decoder) path(target *string) setter {
	return func(n *node, key string) (err error) {
		*target, err = n.asText(key)
		if n.origin != "" {
			*target = d.config.fromWorkingFolder(*target)
		}
		return err
	}
}

func (d *decoder) networks(n *node, key string) error {
	var groups [][]Network
	if err := each(d, &groups, d.network)(n, key); err != nil {
		return err
	}
	for _, group := range groups {
		d.config.Networks = append(d.config.Networks, group...)
	}
	d.config.nameNetworks()
	return nil
}

func (d *decoder) network(n *node, key string) ([]Network, error) {
	var w Network
	err := d.short(n, key, &w.Path, fields{
		"path": &w.Path, "name": &w.Name, "reader": &w.Reader, "options": &w.Options,
		"aliases": d.table(&w.AliasFile, nil),
		"nodes":   d.nodeTable(&w.NodeFile),
	})
	if err != nil {
		return nil, err
	}
	group, err := d.config.expand(w)
	if err != nil {
		return nil, faultf(key, "%v", err)
	}
	return group, nil
}

func (d *decoder) distance(n *node, key string) (x Distance, err error) {
	err = d.short(n, key, parsed(&x, ParseDistance), fields{
		"plugin": &x.Plugin, "options": &x.Options, "correction": &x.Correction,
		"sweep": func(n *node, key string) error {
			var options map[string]any
			err := d.set(n, key, &options)
			x.Sweep = map[string][]any{}
			for name, value := range options {
				values, ok := value.([]any)
				if !ok {
					return faultf(key, "give a list of values for each option, as {t: [1, 2, 5]}")
				}
				x.Sweep[name] = values
			}
			return err
		},
	})
	return x, err
}

func (d *decoder) test(n *node, key string) (t Test, err error) {
	err = d.short(n, key, &t.By, fields{"by": &t.By, "adjust": &t.Adjust, "within": &t.Within})
	return t, err
}

func (d *decoder) report(n *node, key string) (r Report, err error) {
	err = d.short(n, key, parsed(&r, ParseReport), fields{"plugin": &r.Plugin, "options": &r.Options})
	return r, err
}

func (d *decoder) plugin(n *node, key string) (p Plugin, err error) {
	err = d.object(n, key, fields{
		"name": &p.Name, "script": d.commandLine(&p.Script), "command": d.commandLine(&p.Command),
		"sha256": &p.SHA256, "timeout": parsed[time.Duration](&p.Timeout, parseTimeout), "version": &p.Version,
		"needs": &p.Needs, "returns": &p.Returns, "exchange": &p.Exchange, "depends": &p.Depends,
		"keep_failed": &p.KeepFailed,
	})
	return p, err
}

// commandLine also takes "python3 chi2.py" for a list of words. No shell reads it.
func (d *decoder) commandLine(words *[]string) setter {
	return func(n *node, key string) error {
		if err := d.set(n, key, words); err != nil || n.kind != scalar {
			return err
		}
		if _, err := os.Stat(d.config.Resolve(n.text)); err == nil {
			return nil
		}
		if strings.ContainsAny(n.text, `"'|<>$`) {
			return faultf(key, `no shell reads this; list the program and its arguments, as [python3, "my script.py"]`)
		}
		*words = strings.Fields(n.text)
		return nil
	}
}

func (d *decoder) cache(n *node, key string) error {
	on, err := n.asBool(key)
	if err != nil {
		return d.set(n, key, d.path(&d.config.Cache))
	}
	if on {
		d.config.Cache = defaultCache
	}
	return nil
}

func (d *decoder) compare(n *node, key string) error {
	c, mode := &d.config.Compare, ""
	if err := d.short(n, key, &mode, fields{"against": &c.Against}); err != nil || c.Against != "" {
		return err
	}
	if err := choose(key, &mode, "all", "consecutive"); err != nil {
		return faultf(key, "expected all, consecutive or {against: NAME}; found %s", n)
	}
	c.Consecutive = mode == "consecutive"
	return nil
}

// MarshalJSON writes the choice as a configuration does.
func (c Compare) MarshalJSON() ([]byte, error) {
	switch {
	case c.Against != "":
		return json.Marshal(map[string]string{"against": c.Against})
	case c.Consecutive:
		return json.Marshal("consecutive")
	}
	return json.Marshal("all")
}
