package output

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Outcome says what a commit did.
type Outcome struct {
	// Paths are where the committed files lie, in the order given.
	Paths []string
	// Warnings tell of the user's files that were in the way.
	Warnings []string
}

// CheckResult fails if a result could not be committed because a result.json that is not rvf's stands in the folder.
func (f *Folder) CheckResult() error {
	if _, listed := f.earlier.Files[ResultName]; !listed && f.exists(ResultName) {
		return fmt.Errorf("%s is not a file that rvf wrote in this folder, so rvf will not replace it. Move it, or choose another folder with --out", f.Path(ResultName))
	}
	return nil
}

// Commit replaces the earlier run by a result, staged as ResultName, and its reports.
func (f *Folder) Commit(result *File, reports []*File) (Outcome, error) {
	if err := f.CheckResult(); err != nil {
		return Outcome{}, err
	}
	return f.commit(result.sum(), append([]*File{result}, reports...), func(string) bool { return false })
}

// CheckAmend fails if the folder holds another result than the one with this hash.
func (f *Folder) CheckAmend(resultHash string) error {
	if f.exists(ResultName) && f.hashOf(ResultName) != resultHash {
		return fmt.Errorf("%s is another result, and its reports would be mixed with these. Choose another folder with --out", f.Path(ResultName))
	}
	return nil
}

// Amend adds reports of a stored result that has passed CheckAmend. Earlier
// reports stay if they were made from the same result.
func (f *Folder) Amend(resultHash string, reports []*File) (Outcome, error) {
	return f.commit(resultHash, reports, func(name string) bool { return name == ResultName || f.earlier.Result == resultHash })
}

// plan works out the moves of a commit before any is made.
type plan struct {
	*Folder
	Outcome
	next manifest
	// unchanged and edited split the earlier run's files that are still there.
	unchanged, edited map[string]bool
	// taken holds the folded names that the commit fills or was asked to fill.
	taken map[string]bool
}

func (f *Folder) commit(resultHash string, files []*File, stays func(name string) bool) (Outcome, error) {
	// A fault of the disk fails the run even if it struck a file that is not committed.
	for _, file := range f.files {
		if err := file.Close(); err != nil {
			return Outcome{}, err
		}
	}
	p := f.newPlan(resultHash, files)
	var arrivals []move
	for _, file := range files {
		name := p.place(file)
		p.next.Files[name] = file.sum()
		p.Paths = append(p.Paths, f.Path(name))
		arrivals = append(arrivals, move{From: file.staged, To: name, SHA256: file.sum()})
	}
	// The earlier reports leave before result.json changes, and the new ones
	// come after it: at no instant does the folder hold files of two runs.
	moves := append(p.departures(stays), arrivals...)
	if f.exists(manifestName) {
		moves = append(moves, move{From: manifestName, To: workName + "/old-manifest", Replaced: true})
	}
	moves = append(moves, move{From: workName + "/manifest", To: manifestName})
	if err := f.writeJSON(workName+"/manifest", p.next); err != nil {
		return Outcome{}, f.explain(err)
	}
	if err := f.carryOut(moves); err != nil {
		return Outcome{}, f.explain(err)
	}
	return p.Outcome, nil
}

func (f *Folder) newPlan(resultHash string, files []*File) *plan {
	p := &plan{Folder: f, next: manifest{Result: resultHash, Files: map[string]string{}},
		unchanged: map[string]bool{}, edited: map[string]bool{}, taken: map[string]bool{}}
	for name, hash := range f.earlier.Files {
		switch {
		case checkName(name) != nil || !f.exists(name):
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
	if obstacle != "" {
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
func (p *plan) departures(stays func(name string) bool) (moves []move) {
	names := slices.Sorted(maps.Keys(p.earlier.Files))
	if i := slices.Index(names, ResultName); i >= 0 {
		names = append(slices.Delete(names, i, i+1), ResultName)
	}
	for i, name := range names {
		_, replaced := p.next.Files[name]
		switch {
		case p.unchanged[name] && (replaced || !stays(name)):
			moves = append(moves, move{From: name, To: workName + "/old-" + strconv.Itoa(i), Replaced: replaced && name == ResultName})
		case p.edited[name] && replaced:
			aside := p.asideName(name)
			moves = append(moves, move{From: name, To: aside})
			p.warn("%s was changed since rvf wrote it; the changed file is now %s", name, aside)
		case p.edited[name] && !stays(name):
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
