// Package output replaces one run's files in a folder by another's, all or
// nothing, and leaves every other file alone.
//
// New files are written in a staging folder inside the output folder, under a
// lock, and then renamed into place. A manifest of hashes tells which files
// are rvf's own and unchanged; no other is ever removed or overwritten.
package output

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"github.com/gofrs/flock"
)

// ResultName is the file that all others in an output folder derive from.
const ResultName = "result.json"

// ResultPath returns the result.json of a folder, or else the path as it is.
func ResultPath(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return filepath.Join(path, ResultName)
	}
	return path
}

// Names inside the output folder, with forward slashes.
const (
	manifestName = ".rvf-manifest.json"
	stagingName  = ".rvf-staging"
	lockName     = stagingName + "/lock"
	workName     = stagingName + "/work"
	journalName  = workName + "/journal.json"
)

// Folder is an output folder that this process holds. Its files change only in Commit or Amend.
type Folder struct {
	dir     string
	root    *os.Root
	lock    *flock.Flock
	created []string // the folders that Open made, innermost first
	earlier manifest
	// busy marks the earlier files that cannot be moved, because another program has them open.
	busy map[string]bool
	// rename is the root's, except in tests.
	rename func(from, to string) error

	mutex sync.Mutex
	files []*File
}

// Open makes the folder if need be, waits for any other rvf that is writing
// there, and undoes what a killed one left. The caller must Close it.
func Open(ctx context.Context, dir string) (*Folder, error) {
	f := &Folder{dir: dir, created: missingFolders(dir), busy: map[string]bool{}}
	if err := f.acquire(ctx); err != nil {
		f.removeEmptyFolders()
		return nil, f.explain(err)
	}
	f.rename = f.root.Rename
	err := f.clearWork()
	if err == nil {
		err = f.root.Mkdir(workName, 0o777)
	}
	if err == nil {
		f.earlier, err = f.readManifest()
	}
	if err != nil {
		f.Close()
		return nil, f.explain(err)
	}
	return f, nil
}

// Close discards what was not committed and releases the folder. What it
// cannot clear, the next Open will.
func (f *Folder) Close() {
	for _, file := range f.files {
		_ = file.file.Close()
	}
	_ = f.clearWork()
	f.release()
	_ = f.root.Close()
	f.removeEmptyFolders()
}

// Path returns where a file of the folder lies.
func (f *Folder) Path(name string) string { return filepath.Join(f.dir, filepath.FromSlash(name)) }

// clearWork undoes a commit that did not finish, then drops the staged files.
func (f *Folder) clearWork() error {
	if err := f.rollBack(); err != nil {
		return err
	}
	return f.root.RemoveAll(workName)
}

func missingFolders(dir string) (missing []string) {
	for dir = filepath.Clean(dir); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(dir); !errors.Is(err, fs.ErrNotExist) {
			break
		}
		missing = append(missing, dir)
	}
	return missing
}

func (f *Folder) removeEmptyFolders() {
	_ = syscall.Rmdir(f.Path(stagingName))
	for _, dir := range f.created {
		_ = syscall.Rmdir(dir)
	}
}

// explain adds what to do to a fault of the file system.
func (f *Folder) explain(err error) error {
	var name string
	var pathError *fs.PathError
	var linkError *os.LinkError
	switch {
	case errors.As(err, &pathError):
		err = pathError.Err
	case errors.As(err, &linkError):
		name, err = " ("+linkError.Old+" → "+linkError.New+")", linkError.Err
	default:
		return err
	}
	advice := "Check the folder's permissions and close any program that has its files open"
	switch {
	case errors.Is(err, syscall.ENOSPC), errors.Is(err, syscall.EDQUOT), errors.Is(err, syscall.EFBIG):
		advice = "Free some space"
	case errors.Is(err, syscall.ENOTDIR), errors.Is(err, fs.ErrExist):
		advice = "Move the file or broken link that stands where a folder is needed"
	}
	return fmt.Errorf("cannot write in %s: %w%s. %s, or choose another folder with --out", f.dir, err, name, advice)
}
