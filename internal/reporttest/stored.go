package reporttest

import (
	"os"
	"testing"

	"rvf/framework/result"
)

// Stored reads a result.json.
func Stored(t testing.TB, path string) *result.Result {
	t.Helper()
	file, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	r, err := result.Read(file)
	if err != nil {
		t.Fatal(err)
	}
	return r
}
