package output

import (
	"errors"
	"fmt"
	"os"

	"rvf/internal/digest"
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
		return fmt.Errorf("%s is not a file that rvf wrote in this folder, so rvf will not replace it. "+
			"Move it, or choose another folder with --out", f.Path(ResultName))
	}
	return nil
}

// Commit replaces the earlier run by a result, staged as ResultName, and its reports.
func (f *Folder) Commit(result *File, reports []*File) (Outcome, error) {
	if err := f.CheckResult(); err != nil {
		return Outcome{}, err
	}
	// Without a result.json, the folder's files are reports that the user has put there to keep.
	_, hadResult := f.earlier.Files[ResultName]
	fate := removed
	if !hadResult {
		fate = released
	}
	return f.commit(append([]*File{result}, reports...), fate)
}

// CheckAmend fails if the folder holds another result than the one at this path.
func (f *Folder) CheckAmend(resultPath string) error {
	own, err := os.Stat(f.Path(ResultName))
	if err != nil {
		return nil //nolint:nilerr // the folder holds no result
	}
	if given, err := os.Stat(resultPath); err == nil && os.SameFile(own, given) {
		return nil
	}
	hash, err := digest.File(resultPath)
	if err == nil && f.hashOf(ResultName) != hash {
		return fmt.Errorf("%s is another result, and its reports would be mixed with these. "+
			"Choose another folder with --out", f.Path(ResultName))
	}
	return err
}

// Amend adds reports of a stored result that has passed CheckAmend. It removes no file.
func (f *Folder) Amend(reports []*File) (Outcome, error) { return f.commit(reports, kept) }

// fate is what becomes of the earlier files that a commit does not replace.
type fate int

const (
	removed  fate = iota
	kept          // as rvf's own
	released      // to the user, so that no later run removes them
)

// commit leaves a file that another program holds open where it is, and tries again without moving it.
func (f *Folder) commit(files []*File, others fate) (Outcome, error) {
	for {
		moves, outcome, err := f.prepare(files, others)
		if err == nil {
			err = f.carryOut(moves)
		}
		if err == nil {
			return outcome, nil
		}
		busy, isBusy := errors.AsType[*busyError](err)
		if !isBusy || f.busy[busy.name] || f.rollBack() != nil {
			return Outcome{}, f.explain(err)
		}
		f.busy[busy.name] = true
	}
}

// prepare stages the next manifest and returns the moves of a commit.
func (f *Folder) prepare(files []*File, others fate) ([]move, Outcome, error) {
	// A fault of the disk fails the run even if it struck a file that is not committed.
	for _, file := range f.files {
		if err := file.Close(); err != nil {
			return nil, Outcome{}, err
		}
	}
	p := f.newPlan(files, others)
	var arrivals []move
	for _, file := range files {
		name := p.place(file)
		p.next.Files[name] = file.sum()
		p.Paths = append(p.Paths, f.Path(name))
		arrivals = append(arrivals, move{From: file.staged, To: name, SHA256: file.sum()})
	}
	// The earlier reports leave before result.json changes, and the new ones
	// come after it: at no instant does the folder hold files of two runs.
	moves := append(p.departures(), arrivals...)
	if f.exists(manifestName) {
		moves = append(moves, move{From: manifestName, To: workName + "/old-manifest", Replaced: true})
	}
	moves = append(moves, move{From: workName + "/manifest", To: manifestName})
	return moves, p.Outcome, f.writeJSON(workName+"/manifest", p.next)
}
