package output

import "fmt"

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

func (f *Folder) commit(resultHash string, files []*File, stays func(name string) bool) (Outcome, error) {
	moves, outcome, err := f.prepare(resultHash, files, stays)
	if err == nil {
		err = f.carryOut(moves)
	}
	if err != nil {
		return Outcome{}, f.explain(err)
	}
	return outcome, nil
}

// prepare stages the next manifest and returns the moves of a commit.
func (f *Folder) prepare(resultHash string, files []*File, stays func(name string) bool) ([]move, Outcome, error) {
	// A fault of the disk fails the run even if it struck a file that is not committed.
	for _, file := range f.files {
		if err := file.Close(); err != nil {
			return nil, Outcome{}, err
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
	return moves, p.Outcome, f.writeJSON(workName+"/manifest", p.next)
}
