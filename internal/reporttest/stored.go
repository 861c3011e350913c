package reporttest

import (
	"testing"

	"rvf/framework/result"
)

// Stored reads a result.json.
func Stored(t testing.TB, path string) *result.Result {
	t.Helper()
	r, err := result.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return r
}
