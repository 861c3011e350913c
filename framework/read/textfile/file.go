package textfile

import (
	"io"
	"os"

	"rvf/framework/sdk"
)

// File is an open file, decoded as by Decode.
type File struct {
	io.Reader
	io.Closer
	// Size counts the bytes on disk.
	Size int64
}

// Open opens a text file of at most MaxSize bytes.
func Open(path, encoding string) (*File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	file, err := decodeFile(f, encoding)
	if err != nil {
		_ = f.Close()
	}
	return file, err
}

func decodeFile(f *os.File, encoding string) (*File, error) {
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, sdk.Errorf(0, "this is a folder; name a file in it")
	case info.Size() > MaxSize:
		return nil, sdk.Errorf(0, "the file is larger than the limit of %d GiB; split it, or sum its repeated edges", MaxSize>>30)
	}
	var start [8]byte
	n, _ := f.ReadAt(start[:], 0) // a real fault shows again on reading
	if err := refuseBinary(start[:n]); err != nil {
		return nil, err
	}
	text, err := Decode(f, encoding)
	return &File{text, f, info.Size()}, err
}
