package output

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"runtime"
	"slices"
	"syscall"
)

// move is one rename of a commit. The journal lists them all before the first
// is made, so that a commit that fails or is killed can be undone.
type move struct {
	From string `json:"from"`
	To   string `json:"to"`
	// SHA256 is set for a new file, which is taken back only if it is unchanged.
	SHA256 string `json:"sha256,omitempty"`
	// Replaced says that the next move fills From again. The file is then linked
	// instead, so that its name is never missing.
	Replaced bool `json:"replaced,omitempty"`
}

// carryOut makes the moves. If it fails, Close undoes them.
func (f *Folder) carryOut(moves []move) error {
	if err := f.writeJSON(journalName, moves); err != nil {
		return err
	}
	for _, m := range moves {
		if err := f.make(m); err != nil {
			return f.blame(m, err)
		}
	}
	if err := f.root.Remove(journalName); err != nil {
		return err
	}
	for _, m := range moves {
		f.prune(m.From)
	}
	return nil
}

// busyError is a move that failed because another program has an earlier run's file open.
type busyError struct {
	error
	name string
}

func (e *busyError) Unwrap() error { return e.error }

// blame recognises an open file, which Windows and its shared disks do not let anyone rename or replace.
func (f *Folder) blame(m move, err error) error {
	const accessDenied, sharingViolation = syscall.Errno(5), syscall.Errno(32)
	heldOnWindows := runtime.GOOS == "windows" && (errors.Is(err, sharingViolation) || errors.Is(err, accessDenied))
	if !heldOnWindows && !errors.Is(err, syscall.EBUSY) {
		return err
	}
	for _, name := range []string{m.From, m.To} {
		if _, listed := f.earlier.Files[name]; listed {
			return &busyError{err, name}
		}
	}
	return err
}

func (f *Folder) make(m move) error {
	if m.Replaced && f.root.Link(m.From, m.To) == nil {
		return nil
	}
	if dir := path.Dir(m.To); dir != "." && dir != workName {
		if err := f.root.MkdirAll(dir, 0o777); err != nil {
			return err
		}
	}
	return f.rename(m.From, m.To)
}

// rollBack undoes the journal's moves that were made. It can itself be
// interrupted and run again.
func (f *Folder) rollBack() error {
	text, err := f.root.ReadFile(journalName)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	var moves []move
	if json.Unmarshal(text, &moves) != nil {
		moves = nil // cut short, so no move had begun
	}
	for _, m := range slices.Backward(moves) {
		if f.exists(m.From) || !f.exists(m.To) || (m.SHA256 != "" && f.hashOf(m.To) != m.SHA256) {
			continue
		}
		if err := f.make(move{From: m.To, To: m.From}); err != nil {
			return err
		}
		f.prune(m.To)
	}
	return f.root.Remove(journalName)
}

// prune removes the folders that a file's departure has left empty.
func (f *Folder) prune(name string) {
	for dir := path.Dir(name); dir != "." && dir != workName; dir = path.Dir(dir) {
		if info, err := f.root.Lstat(dir); err != nil || !info.IsDir() || syscall.Rmdir(f.Path(dir)) != nil {
			return
		}
	}
}
