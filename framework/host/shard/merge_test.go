package shard

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rvf/framework/result"
)

// The commands' tests merge real shards. These are the faults that one build of rvf cannot make.
func TestMergeNamesAShardOfOtherSoftware(t *testing.T) {
	for want, change := range map[string]func(*result.Result){
		"another version of rvf":                 func(r *result.Result) { r.Software.Version = "0.0.1" },
		"another build of rvf":                   func(r *result.Result) { r.Plugins[0].SHA256 = "other" },
		`another version of the distance "chi2"`: func(r *result.Result) { r.Plugins[1].SHA256 = "edited" },
		"other distances":                        func(r *result.Result) { r.Distances = []result.Distance{{}} },
		"is damaged":                             func(r *result.Result) { r.Shard.Index = 4 },
	} {
		dir := t.TempDir()
		var paths []string
		for i, name := range []string{"odd.json", "second.json", "third.json"} {
			r := &result.Result{Format: result.Format, Configuration: json.RawMessage("{}")}
			r.Shard = &result.Shard{Index: i + 1, Count: 3}
			r.Plugins = []result.Plugin{{Name: "csv", Kind: "reader", Builtin: true}, {Name: "chi2", Kind: "distance"}}
			if i == 0 {
				change(r)
			}
			var text strings.Builder
			if err := r.Write(&text); err != nil {
				t.Fatal(err)
			}
			paths = append(paths, filepath.Join(dir, name))
			if err := os.WriteFile(paths[i], []byte(text.String()), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		_, _, err := Merge(t.Context(), paths)
		says := func(words string) bool { return err != nil && strings.Contains(err.Error(), words) }
		if !says(want) || !says("odd.json") || says("third.json") {
			t.Errorf("got %v, want an error that names odd.json for %q", err, want)
		}
	}
}
