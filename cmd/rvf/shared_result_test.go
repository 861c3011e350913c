package main

import (
	"bytes"
	"io"
	"testing"

	"github.com/rs/zerolog"

	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/framework/result"
	"rvf/framework/sdk"
)

type discardedFiles struct{}

func (discardedFiles) Create(string) io.Writer { return io.Discard }

// TestReportersLeaveTheResultAlone guards the one copy that the built-in reporters share.
func TestReportersLeaveTheResultAlone(t *testing.T) {
	t.Parallel()
	var stored, stderr bytes.Buffer
	const gospels = "../../testdata/gospels/"
	args := []string{
		"compare", gospels + "mark.csv", gospels + "john.csv", gospels + "matthew.csv", "--json", "--replicates=10",
	}
	if execute(t.Context(), args, &stored, &stderr) != 0 {
		t.Fatal(&stderr)
	}
	host, err := pluginhost.New(builtins(), config.Default(), zerolog.Nop())
	if err != nil {
		t.Fatal(err)
	}
	defer host.Close()
	for _, builtin := range builtins() {
		reporter, ok := builtin.(sdk.Reporter)
		if !ok {
			continue
		}
		t.Run(builtin.Info().Name, func(t *testing.T) {
			must := func(err error) {
				if err != nil {
					t.Fatal(err)
				}
			}
			p, err := host.Reporter(t.Context(), builtin.Info().Name)
			must(err)
			options, err := p.Options(nil)
			must(err)
			r, err := result.Read(bytes.NewReader(stored.Bytes()))
			must(err)
			var before, after bytes.Buffer
			must(r.Write(&before))
			must(reporter.Report(t.Context(), r, options, discardedFiles{}))
			must(r.Write(&after))
			if !bytes.Equal(before.Bytes(), after.Bytes()) {
				t.Error("the result has changed")
			}
		})
	}
}
