package catalog

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"iter"
	"os"
	"path/filepath"

	"rvf/framework/host/pluginhost"
	"rvf/framework/result"
	"rvf/framework/sdk"
	"rvf/internal/plugincheck"
)

func outcome(name, detail string, err error) plugincheck.Outcome {
	if err != nil {
		return plugincheck.Outcome{Case: name, Verdict: plugincheck.Failed, Detail: err.Error()}
	}
	return plugincheck.Outcome{Case: name, Verdict: plugincheck.Passed, Detail: detail}
}

// twice requires two calls to write the same bytes to their digest.
func twice(name string, call func(digest hash.Hash) (summary string, err error)) plugincheck.Outcome {
	first, second := sha256.New(), sha256.New()
	summary, err := call(first)
	if err == nil {
		_, err = call(second)
	}
	if err == nil && !bytes.Equal(first.Sum(nil), second.Sum(nil)) {
		err = errors.New("a second call gave another answer; let no date, map order or earlier call decide")
	}
	return outcome(name, summary, err)
}

// checkReader reads each sample twice, and requires damaged files to cause no crash.
func checkReader(
	ctx context.Context, p *pluginhost.Plugin, options sdk.Options, samples []string,
) iter.Seq[plugincheck.Outcome] {
	return func(yield func(plugincheck.Outcome) bool) {
		folder, err := os.MkdirTemp("", "rvf-check-")
		if err != nil {
			yield(outcome("a temporary folder", "", err))
			return
		}
		defer os.RemoveAll(folder)
		damagedPath := filepath.Join(folder, "damaged"+append(p.Info().Extensions, "")[0])
		damaged := func(name string, content []byte) bool {
			err := os.WriteFile(damagedPath, content, 0o600)
			if err == nil {
				_, err = p.Read(ctx, damagedPath, options)
				err = onlyFault(err)
			}
			return yield(outcome(name, "", err))
		}
		_, err = p.Read(ctx, damagedPath, options)
		if err == nil {
			err = errors.New("it returned a network, not an error")
		} else {
			err = onlyFault(err)
		}
		if !yield(outcome("a missing file", "", err)) || !damaged("an empty file", nil) ||
			!damaged("a binary file", []byte("\x00\xff\xfe\x01\n\x80,\n")) {
			return
		}
		if len(samples) == 0 {
			yield(plugincheck.Outcome{Case: "real files", Verdict: plugincheck.Skipped,
				Detail: "name some after the plugin"})
		}
		for _, sample := range samples {
			read := twice(filepath.Base(sample), func(digest hash.Hash) (string, error) {
				n, err := p.Read(ctx, sample, options)
				if err != nil {
					return "", err
				}
				_, err = fmt.Fprint(digest, *n)
				return fmt.Sprintf("%d nodes, %d edges", len(n.Nodes), len(n.From)), err
			})
			content, _ := os.ReadFile(sample) // the reader has reported a failure
			if !yield(read) || !damaged(filepath.Base(sample)+", cut short", content[:len(content)/2]) {
				return
			}
		}
	}
}

// onlyFault drops an error that the plugin returned itself, which is the right answer to a bad file.
func onlyFault(err error) error {
	if _, ok := errors.AsType[*pluginhost.Fault](err); ok {
		return err
	}
	return nil
}

// checkReporter renders each sample twice, and the result of a run in which everything failed.
func checkReporter(
	ctx context.Context, p *pluginhost.Plugin, options sdk.Options, samples []string,
) iter.Seq[plugincheck.Outcome] {
	render := func(name string, open func() (io.ReadCloser, error)) plugincheck.Outcome {
		return twice(name, func(digest hash.Hash) (string, error) {
			files := 0
			err := p.Report(ctx, open, options, func(name string) (io.WriteCloser, error) {
				files++
				_, err := io.WriteString(digest, name)
				return unclosed{digest}, err
			})
			return fmt.Sprintf("files written: %d", files), err
		})
	}
	return func(yield func(plugincheck.Outcome) bool) {
		if !yield(render("a result without comparisons", emptyResult)) {
			return
		}
		if len(samples) == 0 {
			yield(plugincheck.Outcome{Case: "real results", Verdict: plugincheck.Skipped,
				Detail: "name a result.json after the plugin"})
		}
		for _, sample := range samples {
			if !yield(render(filepath.Base(sample), func() (io.ReadCloser, error) { return os.Open(sample) })) {
				return
			}
		}
	}
}

func emptyResult() (io.ReadCloser, error) {
	r := result.Result{Format: result.Format, Software: result.Software{Version: sdk.Version},
		Configuration: []byte("{}")}
	r.Failures = []result.Notice{{Kind: "input", Network: "book", Message: "book.csv does not exist"}}
	var encoded bytes.Buffer
	return io.NopCloser(&encoded), r.Write(&encoded)
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }
