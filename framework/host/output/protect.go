package output

import (
	"io/fs"
	"os"
)

// Protect makes the files at these paths the user's own, even where rvf once
// wrote them, so that no commit moves or removes them.
func (f *Folder) Protect(paths []string) {
	if len(f.earlier.Files) == 0 {
		return
	}
	bySize := map[int64][]fs.FileInfo{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			bySize[info.Size()] = append(bySize[info.Size()], info)
		}
	}
	for name := range f.earlier.Files {
		info, err := f.root.Lstat(name)
		if err != nil {
			continue
		}
		for _, input := range bySize[info.Size()] {
			if os.SameFile(info, input) {
				delete(f.earlier.Files, name)
			}
		}
	}
}
