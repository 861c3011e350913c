package output

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
)

// commitAfter commits a run in a folder that has been adjusted first.
func commitAfter(t *testing.T, dir string, run contents, adjust func(*Folder)) Outcome {
	t.Helper()
	f, err := Open(t.Context(), dir)
	must(t, err)
	defer f.Close()
	adjust(f)
	result, reports, err := stage(f, run)
	must(t, err)
	outcome, err := f.Commit(result, reports)
	must(t, err)
	return outcome
}

func TestInputsStay(t *testing.T) {
	dir := t.TempDir()
	mustWrite(t, dir, contents{ResultName: "1", "a.csv": "1", "b.csv": "1", "c.csv": "1"})
	userWrites(t, dir, contents{"b.csv": "edited"})
	commitAfter(t, dir, contents{ResultName: "2", "b.csv": "2"}, func(f *Folder) {
		f.Protect([]string{f.Path("a.csv"), f.Path("b.csv"), "missing.csv"})
	})
	expect(t, dir, contents{ResultName: "2", "a.csv": "1", "b.csv": "edited", "b.rvf.csv": "2"})
}

func TestAnOpenFileCostsNoRun(t *testing.T) {
	dir := t.TempDir()
	mustWrite(t, dir, contents{ResultName: "1", "a.csv": "1", "open.csv": "1", "open-too.csv": "1"})
	outcome := commitAfter(t, dir, contents{ResultName: "2", "a.csv": "2", "open.csv": "2"}, func(f *Folder) {
		f.rename = func(from, to string) error {
			if from == "open.csv" || from == "open-too.csv" {
				return &os.LinkError{Old: from, New: to, Err: syscall.EBUSY}
			}
			return f.root.Rename(from, to)
		}
	})
	expect(t, dir, contents{ResultName: "2", "a.csv": "2", "open.csv": "1", "open.rvf.csv": "2", "open-too.csv": "1"})
	if len(outcome.Warnings) != 2 {
		t.Errorf("the warnings are %q", outcome.Warnings)
	}
	mustWrite(t, dir, contents{ResultName: "3", "open.csv": "3"})
	expect(t, dir, contents{ResultName: "3", "open.csv": "3"})
}

func TestAPrivateFileStaysPrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes")
	}
	dir := t.TempDir()
	mustWrite(t, dir, firstRun)
	must(t, os.Chmod(filepath.Join(dir, ResultName), 0o600))
	mustWrite(t, dir, secondRun)
	info, err := os.Stat(filepath.Join(dir, ResultName))
	must(t, err)
	if info.Mode().Perm() != 0o600 {
		t.Errorf("the mode is %v", info.Mode())
	}
}

func TestDisksWithoutLocks(t *testing.T) {
	if !lacksLocks(syscall.Errno(524)) || lacksLocks(nil) || lacksLocks(&fs.PathError{Err: syscall.EACCES}) {
		t.Error("only a failure of the lock itself may be ignored")
	}
}
