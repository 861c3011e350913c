package output

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// plan works out the moves of a commit before any is made.
type plan struct {
	*Folder
	Outcome
	next   manifest
	others fate
	// unchanged and edited split the earlier run's files that are still there.
	unchanged, edited map[string]bool
	// taken holds the folded names that the commit fills or was asked to fill.
	taken map[string]bool
}

func (f *Folder) newPlan(files []*File, others fate) *plan {
	p := &plan{
		Folder: f, others: others, next: manifest{Files: map[string]string{}},
		unchanged: map[string]bool{}, edited: map[string]bool{}, taken: map[string]bool{},
	}
	for name, hash := range f.earlier.Files {
		switch {
		case checkName(name) != nil || !f.exists(name):
		case f.busy[name]:
			p.next.Files[name] = hash // for a later run to remove
		case others == kept && name == ResultName: // it stays in any case, and may be large
			p.unchanged[name] = true
		case hash != "" && f.hashOf(name) == hash:
			p.unchanged[name] = true
		default:
			p.edited[name] = true
		}
	}
	for _, file := range files {
		p.taken[fold(file.name)] = true
	}
	return p
}

// place returns the name that a file gets. A file that rvf did not write keeps
// its place, since it may be an input; rvf's own then takes a marked name.
func (p *plan) place(file *File) string {
	var name, obstacle string
	parts := strings.Split(file.name, "/")
	for i, part := range parts {
		wanted, last := path.Join(name, part), i == len(parts)-1
		name = wanted
		for n := 1; p.blocked(name, last) || (name != wanted && p.taken[fold(name)]); n++ {
			name, obstacle = marked(wanted, "rvf", n), wanted
		}
	}
	p.taken[fold(name)] = true
	if p.busy[obstacle] {
		p.warn("%s is open in another program; rvf wrote %s instead", obstacle, name)
	} else if obstacle != "" {
		p.warn("%s is not a file that rvf wrote, and stays as it is; rvf wrote %s instead", obstacle, name)
	}
	return name
}

// blocked reports whether a file, or a folder, cannot have this name. Links are never followed.
func (p *plan) blocked(name string, forFile bool) bool {
	info, err := p.root.Lstat(name)
	switch {
	case err != nil:
		return false
	case forFile:
		return !p.unchanged[name] && !p.edited[name]
	}
	return !info.IsDir()
}

// departures clears away the earlier run, with its result.json last.
func (p *plan) departures() (moves []move) {
	names := slices.Sorted(maps.Keys(p.earlier.Files))
	if i := slices.Index(names, ResultName); i >= 0 {
		names = append(slices.Delete(names, i, i+1), ResultName)
	}
	for i, name := range names {
		_, replaced := p.next.Files[name]
		switch {
		case p.busy[name] && !p.taken[fold(name)]:
			p.warn("%s belongs to an earlier run; it stays because another program has it open", name)
		case p.unchanged[name] && (replaced || p.others == removed):
			old := workName + "/old-" + strconv.Itoa(i)
			moves = append(moves, move{From: name, To: old, Replaced: replaced && name == ResultName})
		case p.edited[name] && replaced:
			aside := p.asideName(name)
			moves = append(moves, move{From: name, To: aside})
			p.warn("%s was changed since rvf wrote it; the changed file is now %s", name, aside)
		case p.others == released:
		case p.edited[name] && p.others == removed:
			p.warn("%s belongs to an earlier run; it stays because it was changed since", name)
			fallthrough
		case p.edited[name], p.unchanged[name]:
			p.next.Files[name] = p.earlier.Files[name]
		}
	}
	return moves
}

func (p *plan) asideName(name string) string {
	for n := 1; ; n++ {
		if aside := marked(name, "edited", n); !p.exists(aside) && !p.taken[fold(aside)] {
			p.taken[fold(aside)] = true
			return aside
		}
	}
}

func (p *plan) warn(format string, names ...string) {
	paths := make([]any, len(names))
	for i, name := range names {
		paths[i] = p.Path(name)
	}
	p.Warnings = append(p.Warnings, fmt.Sprintf(format, paths...))
}

// marked turns nodes.csv into nodes.MARK.csv, then nodes.MARK-2.csv, and so on.
func marked(name, mark string, n int) string {
	if n > 1 {
		mark += "-" + strconv.Itoa(n)
	}
	ending := path.Ext(name)
	return strings.TrimSuffix(name, ending) + "." + mark + ending
}
