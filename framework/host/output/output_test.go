package output

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
)

// contents maps the names of files to their texts.
type contents map[string]string

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func stage(f *Folder, run contents) (result *File, reports []*File, err error) {
	for _, name := range slices.Sorted(maps.Keys(run)) {
		file, err := f.Create(name)
		if err != nil {
			return nil, nil, err
		}
		_, _ = io.WriteString(file, run[name]) // the commit reports it
		if name == ResultName {
			result = file
		} else {
			reports = append(reports, file)
		}
	}
	return result, reports, nil
}

func write(dir string, run contents) (Outcome, error) {
	f, err := Open(context.Background(), dir)
	if err != nil {
		return Outcome{}, err
	}
	defer f.Close()
	result, reports, err := stage(f, run)
	if err != nil {
		return Outcome{}, err
	}
	return f.Commit(result, reports)
}

func mustWrite(t *testing.T, dir string, run contents) Outcome {
	t.Helper()
	outcome, err := write(dir, run)
	must(t, err)
	return outcome
}

func userWrites(t *testing.T, dir string, files contents) {
	t.Helper()
	for name, text := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o777))
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666))
	}
}

// list returns all but the manifest. An empty folder and a link show as such.
func list(t *testing.T, dir string) contents {
	t.Helper()
	found := contents{}
	must(t, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == "." || name == manifestName:
		case entry.IsDir():
			if inside, _ := os.ReadDir(filepath.Join(dir, name)); len(inside) == 0 {
				found[name] = "(empty folder)"
			}
		case !entry.Type().IsRegular():
			found[name] = "(link)"
		default:
			var text []byte
			text, err = os.ReadFile(filepath.Join(dir, name))
			found[name] = string(text)
		}
		return err
	}))
	return found
}

func expect(t *testing.T, dir string, want contents) {
	t.Helper()
	if got := list(t, dir); !maps.Equal(got, want) {
		t.Fatalf("the folder holds\n%v\nwant\n%v", got, want)
	}
}

func expectError(t *testing.T, err error, words string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		t.Fatalf("got the error %v, want one with %q", err, words)
	}
}

var (
	firstRun  = contents{ResultName: "1", "report.html": "1 page", "old/a.svg": "1 a", "figures/b.svg": "1 b"}
	secondRun = contents{ResultName: "2", "report.html": "2 page", "new/c.svg": "2 c", "figures/b.svg": "2 b"}
)

func with(base, more contents) contents {
	all := maps.Clone(base)
	maps.Copy(all, more)
	return all
}

func TestARunReplacesTheEarlierOneAndNothingElse(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "mes résultats", "1")
	mustWrite(t, dir, firstRun)
	mine := contents{"notes.txt": "mine", "figures/mine.svg": "mine"}
	userWrites(t, dir, mine)
	outcome := mustWrite(t, dir, secondRun)
	expect(t, dir, with(secondRun, mine))
	if len(outcome.Warnings) > 0 || len(outcome.Paths) != 4 || outcome.Paths[0] != filepath.Join(dir, ResultName) {
		t.Errorf("outcome: %+v", outcome)
	}
}

func TestWithoutACommitNothingStays(t *testing.T) {
	parent := t.TempDir()
	f, err := Open(t.Context(), filepath.Join(parent, "a", "b"))
	must(t, err)
	_, _, err = stage(f, firstRun)
	must(t, err)
	f.Close()
	expect(t, parent, contents{})
}

func TestForeignFilesKeepTheirPlace(t *testing.T) {
	dir := t.TempDir()
	mine := contents{"report.html": "mine", "report.rvf.html": "mine too", "figures": "a file",
		"old/a.svg/inside": "a folder"}
	userWrites(t, dir, mine)
	for range 2 {
		outcome := mustWrite(t, dir, firstRun)
		expect(t, dir, with(mine, contents{ResultName: "1", "report.rvf-2.html": "1 page", "old/a.rvf.svg": "1 a",
			"figures.rvf/b.svg": "1 b"}))
		if len(outcome.Warnings) != 3 || !slices.Contains(outcome.Paths, filepath.Join(dir, "report.rvf-2.html")) {
			t.Errorf("outcome: %+v", outcome)
		}
	}
}

func TestAForeignResultStopsTheRun(t *testing.T) {
	dir := t.TempDir()
	userWrites(t, dir, contents{ResultName: "mine"})
	_, err := write(dir, firstRun)
	expectError(t, err, "result.json is not a file that rvf wrote")
	expect(t, dir, contents{ResultName: "mine"})
}

func TestEditedFilesLoseNothing(t *testing.T) {
	dir := t.TempDir()
	mustWrite(t, dir, firstRun)
	userWrites(t, dir, contents{ResultName: "edit 0", "report.html": "edit 1", "old/a.svg": "edit 2"})
	if outcome := mustWrite(t, dir, secondRun); len(outcome.Warnings) != 3 {
		t.Errorf("warnings: %q", outcome.Warnings)
	}
	kept := contents{"result.edited.json": "edit 0", "report.edited.html": "edit 1"}
	expect(t, dir, with(with(secondRun, kept), contents{"old/a.svg": "edit 2"}))

	userWrites(t, dir, contents{"report.html": "edit 3"})
	mustWrite(t, dir, firstRun)
	expect(t, dir, with(with(firstRun, kept), contents{"old/a.edited.svg": "edit 2", "report.edited-2.html": "edit 3"}))
}

func TestLinksAreNotFollowedButTheFolderMayBeOne(t *testing.T) {
	dir, outside, link := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "link")
	userWrites(t, outside, contents{"page": "mine"})
	if err := os.Symlink(dir, link); err != nil {
		t.Skip("no symbolic links:", err)
	}
	must(t, os.Symlink(filepath.Join(outside, "page"), filepath.Join(dir, "report.html")))
	must(t, os.Symlink(outside, filepath.Join(dir, "figures")))
	mustWrite(t, link, firstRun)
	expect(t, outside, contents{"page": "mine"})
	expect(t, dir, contents{"report.html": "(link)", "figures": "(link)",
		ResultName: "1", "report.rvf.html": "1 page", "old/a.svg": "1 a", "figures.rvf/b.svg": "1 b"})
}

func TestAFileWhereTheFolderShouldBe(t *testing.T) {
	dir := t.TempDir()
	userWrites(t, dir, contents{"out": "mine"})
	_, err := write(filepath.Join(dir, "out"), firstRun)
	expectError(t, err, "choose another folder")
	expect(t, dir, contents{"out": "mine"})
}

func TestADamagedManifestStopsTheRun(t *testing.T) {
	dir := t.TempDir()
	mustWrite(t, dir, firstRun)
	userWrites(t, dir, contents{manifestName: "{"})
	_, err := write(dir, secondRun)
	expectError(t, err, "is damaged")
	expect(t, dir, firstRun)
}

func TestBadAndClashingNames(t *testing.T) {
	f, err := Open(t.Context(), t.TempDir())
	must(t, err)
	defer f.Close()
	for _, name := range []string{"", ".", "..", "../x", "a/../../x", "/x", `a\b`, "a/", "a\nb", manifestName,
		".RVF-staging/x", strings.Repeat("x", 300)} {
		if _, err := f.Create(name); err == nil {
			t.Errorf("%q was accepted", name)
		}
	}
	names := Names{ResultName: true}
	for _, c := range []struct {
		files string
		free  bool
	}{
		{"a/b a/c é", true}, {"Result.JSON", false}, {"./a//b", false}, {"a", false}, {"a/b/c", false},
		{"e\u0301", false}, {"x x", false}, {"y a/c", false}, {"x y a/d", true},
	} {
		var files []*File
		for name := range strings.FieldsSeq(c.files) {
			file, err := f.Create(name)
			must(t, err)
			files = append(files, file)
		}
		if err := names.Claim(files); (err == nil) != c.free {
			t.Errorf("claiming %q: %v", c.files, err)
		}
	}
}

func TestAmend(t *testing.T) {
	amend := func(dir, result string, reports contents) error {
		f, err := Open(t.Context(), dir)
		must(t, err)
		defer f.Close()
		stored := t.TempDir()
		userWrites(t, stored, contents{ResultName: result})
		if err := f.CheckAmend(filepath.Join(stored, ResultName)); err != nil {
			return err
		}
		_, files, err := stage(f, reports)
		must(t, err)
		_, err = f.Amend(files)
		return err
	}
	dir, more := t.TempDir(), contents{"report.html": "1 page again", "table.tex": "1 table"}
	mustWrite(t, dir, firstRun)
	must(t, amend(dir, "1", more))
	expectError(t, amend(dir, "2", contents{"x": "2"}), "is another result")
	expect(t, dir, with(firstRun, more))
	mustWrite(t, dir, secondRun)
	expect(t, dir, secondRun)

	dir = t.TempDir()
	must(t, amend(dir, "1", more))
	must(t, amend(dir, "2", contents{"x": "2"}))
	kept := with(more, contents{"x": "2"})
	expect(t, dir, kept)
	for range 2 { // nor does a run remove what was put there to keep
		mustWrite(t, dir, contents{ResultName: "3"})
		expect(t, dir, with(kept, contents{ResultName: "3"}))
	}
}

// TestAKillAtAnyStep stops a commit after each of its moves in turn.
func TestAKillAtAnyStep(t *testing.T) {
	for step, steps := 0, 0; step <= steps; step++ {
		dir := t.TempDir()
		mustWrite(t, dir, firstRun)
		userWrites(t, dir, contents{"figures/b.svg": "1 edited"})
		before := list(t, dir)

		f, err := Open(t.Context(), dir)
		must(t, err)
		result, reports, err := stage(f, secondRun)
		must(t, err)
		moves, _, err := f.prepare(append([]*File{result}, reports...), removed)
		must(t, err)
		must(t, f.writeJSON(journalName, moves))
		for _, m := range moves[:step] {
			must(t, f.make(m))
		}
		steps = len(moves)
		must(t, errors.Join(f.lock.Unlock(), f.root.Close())) // all that the system does for a dead process

		killed := list(t, dir)
		if killed[ResultName] == "" {
			t.Fatalf("after %d moves there is no result", step)
		}
		for name, text := range killed {
			if !strings.HasPrefix(name, stagingName) && !strings.Contains(name, "edited") &&
				text != "(empty folder)" && text[:1] != killed[ResultName] {
				t.Errorf("after %d moves, %s of run %s stands beside result %s", step, name, text[:1],
					killed[ResultName])
			}
		}
		f, err = Open(t.Context(), dir)
		must(t, err)
		f.Close()
		expect(t, dir, before)
		mustWrite(t, dir, secondRun)
		expect(t, dir, with(secondRun, contents{"figures/b.edited.svg": "1 edited"}))
	}
}

func TestACommitThatFailsHalfWayIsUndone(t *testing.T) {
	dir := t.TempDir()
	mustWrite(t, dir, firstRun)
	f, err := Open(t.Context(), dir)
	must(t, err)
	result, reports, err := stage(f, secondRun)
	must(t, err)
	last := reports[len(reports)-1]
	must(t, errors.Join(last.Close(), f.root.Remove(last.staged)))
	_, err = f.Commit(result, reports)
	f.Close()
	expectError(t, err, "cannot write in "+dir)
	expect(t, dir, firstRun)
}

func TestRunsIntoOneFolderTakeTurns(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	run := func(id string) contents { return contents{ResultName: id, "a": id, "sub/b": id, "own-" + id: id} }
	var runs sync.WaitGroup
	for i := range 12 {
		runs.Go(func() {
			if f, err := Open(t.Context(), dir); err != nil {
				t.Error(err)
			} else {
				f.Close()
			}
			if outcome, err := write(dir, run(fmt.Sprint(i))); err != nil || len(outcome.Warnings) > 0 {
				t.Error(err, outcome.Warnings)
			}
		})
	}
	runs.Wait()
	expect(t, dir, run(list(t, dir)[ResultName]))
}

func TestWaitingForAnotherRunCanBeInterrupted(t *testing.T) {
	dir := t.TempDir()
	holder, err := Open(t.Context(), dir)
	must(t, err)
	defer holder.Close()
	result, reports, err := stage(holder, firstRun)
	must(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 3*lockPoll)
	defer cancel()
	if _, err := Open(ctx, dir); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("got %v, want to have waited", err)
	}
	_, err = holder.Commit(result, reports)
	must(t, err)
}
