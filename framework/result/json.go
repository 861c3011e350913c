package result

import (
	"encoding/json"
	"io"
)

// Write writes result.json.
func (r *Result) Write(w io.Writer) error { return json.NewEncoder(w).Encode(r) }

// Read reads result.json.
func Read(in io.Reader) (*Result, error) {
	var r Result
	return &r, json.NewDecoder(in).Decode(&r)
}
