//go:build unix

package publish

import (
	"encoding/json"
	"testing"

	"rvf/framework/host/config"
	"rvf/framework/result"
)

func TestRedact(t *testing.T) {
	t.Setenv("HOME", "/home/ada")
	cfg := &config.Config{Dir: "/home/ada/R&D", Networks: []config.Network{
		{Path: "/scratch/ada/my data/a.csv", Options: map[string]any{"parts": "/Act (.*)/"}},
	}}
	for text, want := range map[string]string{
		"/home/ada/R&D/data/b.csv:3: no weight": "data/b.csv:3: no weight",
		`open "/home/ada/c.csv"`:                `open "~/c.csv"`,
		"mine table=/scratch/ada/my data/a.csv": "mine table=a.csv",
		"/home/adam/x and b/home/ada/x":         "/home/adam/x and b/home/ada/x",
		"/Act (.*)/ AC/DC":                      "/Act (.*)/ AC/DC",
	} {
		quoted, _ := json.Marshal(text)
		r := &result.Result{
			Configuration: quoted,
			Failures:      []result.Notice{{Message: text + "\n  It printed: a password"}},
			Comparisons:   []result.Comparison{{Measure: result.Measure{Label: text}}},
		}
		Redact(r, cfg)
		var recorded string
		err := json.Unmarshal(r.Configuration, &recorded)
		if err != nil || recorded != want || r.Failures[0].Message != want || r.Comparisons[0].Label != want {
			t.Errorf("%s became %s, %s and %s", text, r.Configuration, r.Failures[0].Message, r.Comparisons[0].Label)
		}
	}
}

func TestRedactKeepsFilesApart(t *testing.T) {
	cfg := &config.Config{Dir: "/home/ada", Distances: []config.Distance{{
		Options: map[string]any{"lists": map[string]any{"stop": []any{"/opt/ada/stop.txt"}}},
		Sweep:   map[string][]any{"model": {"/data/ada/a/m.bin", "/data/ada/b/m.bin", "m.bin"}},
	}}}
	const template = "/home/ada/page.txt"
	r := &result.Result{
		Configuration: []byte(`["/opt/ada/stop.txt","/data/ada/a/m.bin","/data/ada/b/m.bin","m.bin"]`),
		Shard:         &result.Shard{Reports: []result.Report{{Plugin: template}}},
	}
	Redact(r, cfg)
	if string(r.Configuration) != `["stop.txt","folder2/m.bin","folder3/m.bin","m.bin"]` {
		t.Errorf("got %s", r.Configuration)
	}
	if r.Shard.Reports[0].Plugin != template {
		t.Errorf("the merge would run %+v", r.Shard.Reports)
	}
}
