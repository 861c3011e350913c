package textfile

import (
	"bufio"
	"bytes"
	"io"
	"os"

	"rvf/framework/read/fault"
)

// MaxSize is the largest file that is read, in bytes.
const MaxSize = 4 << 30

// File is the content of an open file.
type File struct {
	io.Reader
	io.Closer
	// Size estimates the bytes of content.
	Size int64
	// Sheet names the sheet of a workbook that the text was made from.
	Sheet string
	// NumbersAsText says that the sheet has a text such as 1.200 or 2,5, whose decimal mark is unknown.
	NumbersAsText bool
}

// Open opens a text file, which may be compressed with gzip, and decodes it as Decode does.
func Open(path, encoding string) (*File, error) {
	file, err := OpenBytes(path)
	if err != nil {
		return nil, err
	}
	if file.Reader, err = Decode(file.Reader, encoding); err != nil {
		_ = file.Close()
		return nil, err
	}
	return file, nil
}

// OpenBytes is Open without the decoding.
func OpenBytes(path string) (*File, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	file, err := contentOf(f)
	if err != nil {
		_ = f.Close()
	}
	return file, err
}

func contentOf(f *os.File) (*File, error) {
	info, err := f.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return nil, fault.Errorf(0, "this is a folder; name a file in it")
	case info.Size() > MaxSize:
		return nil, fault.Errorf(0, "the file is larger than the limit of %d GiB; split it, or sum its repeated edges",
			MaxSize>>30)
	}
	content, size := bufio.NewReaderSize(f, chunk), info.Size()
	if bytes.HasPrefix(firstBytes(content), []byte(gzipMagic)) {
		if content, size, err = gunzip(content, f, size); err != nil {
			return nil, err
		}
	}
	if err := refuseByContent(f.Name(), firstBytes(content)); err != nil {
		return nil, err
	}
	return &File{Reader: content, Closer: f, Size: size}, nil
}

func firstBytes(content *bufio.Reader) []byte {
	start, _ := content.Peek(8) // a real fault shows again on reading
	return start
}

// MaxWhole is the largest text that ReadAll takes, in bytes.
const MaxWhole = 1 << 30

// ReadAll returns a file's text as valid UTF-8 in which lines end in LF. It is
// for formats whose lines may be of any length.
func ReadAll(path, encoding string) ([]byte, error) {
	file, err := Open(path, encoding)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if file.Size > MaxWhole {
		return nil, fault.Errorf(0, "the file is larger than the limit of %d GiB for its format; "+
			"save the network as a CSV edge list", MaxWhole>>30)
	}
	content := bytes.NewBuffer(make([]byte, 0, file.Size+bytes.MinRead))
	if _, err := content.ReadFrom(file); err != nil {
		return nil, err
	}
	whole := Lines{ready: unifyLineEnds(content.Bytes())}
	whole.check(0)
	return whole.ready, whole.err
}
