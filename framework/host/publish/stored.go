package publish

import (
	"fmt"
	"io"
	"math"
	"os"

	"rvf/framework/host/output"
	"rvf/framework/result"
)

// stored is a result.json. It is opened once, so that every report shows the
// same result even if another run replaces the file.
type stored struct {
	file *os.File
	hash string
}

func openStored(path string) (*stored, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("there is no file %s; give the result.json that 'rvf run' wrote", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	s := &stored{file: file}
	head, err := result.ReadHead(s.reader())
	if err == nil && head.Shard != nil {
		err = fmt.Errorf("this is shard %d/%d of an experiment; join the shards with 'rvf merge', which also writes the reports", head.Shard.Index, head.Shard.Count)
	}
	if err == nil {
		s.hash, err = output.Hash(s.reader())
	}
	if err != nil {
		_ = file.Close()
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return s, nil
}

func (s *stored) reader() io.Reader { return io.NewSectionReader(s.file, 0, math.MaxInt64) }

func (s *stored) open() (io.ReadCloser, error) { return io.NopCloser(s.reader()), nil }
