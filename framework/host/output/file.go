package output

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxNameBytes leaves room for a mark such as ".edited-2" within the 255 bytes that file systems allow.
const maxNameBytes = 240

// File is a staged file. It appears in the folder only if it is committed.
type File struct {
	name   string
	staged string
	folder *Folder
	file   *os.File
	hash   hash.Hash
	err    error // the first fault of the disk
}

// Create stages a file. The name is relative to the folder, with forward
// slashes. Several goroutines may create and write files at once.
func (f *Folder) Create(name string) (*File, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	staged := workName + "/new-" + strconv.Itoa(len(f.files))
	file := &File{name: path.Clean(name), staged: staged, folder: f, hash: sha256.New()}
	f.files = append(f.files, file)
	var err error
	file.file, err = f.root.OpenFile(file.staged, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if earlier, missing := f.root.Lstat(file.name); err == nil && missing == nil && earlier.Mode().IsRegular() {
		_ = file.file.Chmod(earlier.Mode().Perm()) // a private file stays private; some disks have no modes
	}
	return file, file.note(err)
}

// Name returns the name that the file is to have in the folder.
func (file *File) Name() string { return file.name }

func (file *File) Write(p []byte) (int, error) {
	n, err := file.file.Write(p)
	file.hash.Write(p[:n])
	return n, file.note(err)
}

// Sync waits until the content is on the disk.
func (file *File) Sync() error {
	if err := file.file.Sync(); !errors.Is(err, errors.ErrUnsupported) {
		return file.note(err)
	}
	return nil
}

// Close ends the writing. It may be called again.
func (file *File) Close() error {
	if err := file.file.Close(); !errors.Is(err, os.ErrClosed) {
		return file.note(err)
	}
	return file.err
}

// Path returns where the staged file can be read, until it is committed.
func (file *File) Path() string { return file.folder.Path(file.staged) }

func (file *File) sum() string { return hex.EncodeToString(file.hash.Sum(nil)) }

func (file *File) note(err error) error {
	if file.err == nil && err != nil {
		file.err = file.folder.explain(err)
	}
	return file.err
}

func checkName(name string) error {
	clean := path.Clean(name)
	if clean == "." || strings.HasSuffix(name, "/") || !filepath.IsLocal(name) || strings.Contains(name, `\`) {
		return fmt.Errorf("%q is not the name of a file inside the output folder; "+
			"use a relative name with forward slashes", name)
	}
	for part := range strings.SplitSeq(clean, "/") {
		switch {
		case strings.HasPrefix(fold(part), ".rvf-"):
			return fmt.Errorf("the file name %q is reserved for rvf; use another", name)
		case len(part) > maxNameBytes, strings.ContainsFunc(part, unicode.IsControl):
			return fmt.Errorf("the file name %q is longer than %d bytes or holds a control character; "+
				"use another", name, maxNameBytes)
		}
	}
	return nil
}

// fold makes equal the names that macOS or Windows take for one.
func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// Names is a set of files that can stand side by side on any system. It maps
// each folded name to whether it is a file rather than a folder above one.
type Names map[string]bool

// Claim adds all the files, or none if one clashes with another.
func (names Names) Claim(files []*File) error {
	added := Names{}
	for _, file := range files {
		key := fold(file.name)
		for name := key; name != "."; name = path.Dir(name) {
			for _, set := range []Names{names, added} {
				if isFile, taken := set[name]; taken && (isFile || name == key) {
					return fmt.Errorf("the file name %q clashes with another file of this run; "+
						"list each reporter once, and give each file its own name", file.name)
				}
			}
			added[name] = name == key
		}
	}
	for name, isFile := range added {
		names[name] = isFile
	}
	return nil
}
