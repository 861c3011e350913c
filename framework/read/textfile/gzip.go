package textfile

import (
	"bufio"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"io"

	"rvf/framework/read/fault"
)

// MaxUnpacked is the most that a compressed file or a workbook's sheet may unpack to, in bytes.
const MaxUnpacked = 1 << 30

const (
	gzipMagic = "\x1f\x8b"
	// bestRatio is the most that the deflate method can compress.
	bestRatio = 1032
)

// gunzip returns a file's content, and the size that its last four bytes announce.
func gunzip(packed io.Reader, file io.ReaderAt, packedSize int64) (*bufio.Reader, int64, error) {
	content, err := gzip.NewReader(packed)
	if err != nil {
		return nil, 0, damaged(err)
	}
	var trailer [4]byte
	if _, err := file.ReadAt(trailer[:], packedSize-4); err != nil {
		return nil, 0, err
	}
	size := int64(binary.LittleEndian.Uint32(trailer[:]))
	switch {
	case size > bestRatio*packedSize: // these bytes are no size
		size = packedSize
	case size > MaxUnpacked:
		return nil, 0, unpacksTooFar()
	}
	return bufio.NewReaderSize(&unpacker{content: content}, chunk), size, nil
}

// unpacker enforces MaxUnpacked, and keeps a file that is cut short from looking complete.
type unpacker struct {
	content io.Reader
	read    int64
}

func (u *unpacker) Read(p []byte) (int, error) {
	n, err := u.content.Read(p)
	u.read += int64(n)
	switch {
	case u.read > MaxUnpacked:
		return 0, unpacksTooFar()
	case err != nil && !errors.Is(err, io.EOF):
		return n, damaged(err)
	}
	return n, err
}

func unpacksTooFar() error {
	return fault.Errorf(0, "the compressed file unpacks to more than the limit of %d GiB, or is cut short; "+
		"unpack it first, as with gunzip", MaxUnpacked>>30)
}

func damaged(cause error) error {
	return fault.Errorf(0, "the compressed file is damaged or cut short (%v); download or copy it again", cause)
}
