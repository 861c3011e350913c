package output

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"rvf/internal/digest"
)

// manifest lists what rvf wrote in a folder.
type manifest struct {
	// Files maps each name to the SHA-256 that the file had when it was written.
	Files map[string]string `json:"files"`
}

func (f *Folder) readManifest() (manifest, error) {
	var m manifest
	text, err := f.root.ReadFile(manifestName)
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	}
	if err == nil && json.Unmarshal(text, &m) != nil {
		err = fmt.Errorf("%s, rvf's list of its own files, is damaged. "+
			"Move the folder away, or choose another with --out", f.Path(manifestName))
	}
	return m, err
}

func (f *Folder) writeJSON(name string, value any) error {
	text, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return f.root.WriteFile(name, append(text, '\n'), 0o666)
}

// hashOf returns "" unless the name is that of a plain, readable file.
func (f *Folder) hashOf(name string) string {
	if info, err := f.root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := f.root.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	hash, err := digest.Of(file)
	if err != nil {
		return ""
	}
	return hash
}

func (f *Folder) exists(name string) bool {
	_, err := f.root.Lstat(name)
	return err == nil
}
