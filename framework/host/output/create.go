package output

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// CreateNew writes a draft that the user will edit. It never replaces a file,
// and leaves none behind if it fails.
func CreateNew(path string, write func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already, and is left as it is; "+
			"name another file with --out, or delete it first", path)
	}
	if err == nil {
		err = errors.Join(write(file), file.Close())
		if err == nil {
			return nil
		}
		_ = os.Remove(path)
	}
	return fmt.Errorf("%w; name a file that can be written with --out", err)
}
