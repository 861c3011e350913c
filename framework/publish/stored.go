package publish

import (
	"bytes"
	"fmt"
	"io"
	"os"

	"rvf/framework/output"
	"rvf/framework/result"
)

// stored is the text of a result.json. It is read once, so that every report
// shows the same result even if another run replaces the file.
type stored struct {
	text []byte
	hash string
}

func readStored(path string) (stored, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return stored{}, fmt.Errorf("%w; give the result.json that 'rvf run' wrote", err)
	}
	r, err := result.Read(bytes.NewReader(text))
	if err != nil {
		return stored{}, fmt.Errorf("%s: %w", path, err)
	}
	if r.Shard != nil {
		return stored{}, fmt.Errorf("%s is shard %d/%d of an experiment; join the shards with 'rvf merge', which also writes the reports", path, r.Shard.Index, r.Shard.Count)
	}
	hash, err := output.Hash(bytes.NewReader(text))
	return stored{text, hash}, err
}

func (s stored) open() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(s.text)), nil }
