package result

import (
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Read reads result.json as a stream, without holding its text. A Number that
// the file lacks, because an earlier rvf wrote it, is undefined.
func Read(in io.Reader) (*Result, error) { return read(in, false) }

// ReadFile is Read for a result that lies in a file.
func ReadFile(path string) (*Result, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(file)
}

// ReadHead may stop at the embeddings, which Write puts last with the comparisons.
func ReadHead(in io.Reader) (*Result, error) { return read(in, true) }

var errHeadEnds = errors.New("the head ends")

func read(in io.Reader, headOnly bool) (*Result, error) {
	r := &Result{}
	// Each value passes through here first. ErrUnsupported hands it on to the usual decoding.
	before := json.UnmarshalFromFunc(func(decoder *jsontext.Decoder, target any) error {
		// The format is still 0 if another program has reordered the keys.
		if headOnly && target == &r.Embeddings && r.Format != 0 {
			return errHeadEnds
		}
		if decoder.PeekKind() == '{' {
			undefine(reflect.ValueOf(target).Elem())
		}
		return errors.ErrUnsupported
	})
	// Allowing repeated keys spares the search for them, and Write never gives any.
	err := json.UnmarshalRead(in, r, jsontext.AllowDuplicateNames(true), json.WithUnmarshalers(before))
	if errors.Is(err, errHeadEnds) {
		err = nil
	}
	if err == nil && r.Configuration != nil {
		err = r.Configure(r.Configuration)
	}
	switch {
	case r.Format > Format:
		return nil, fmt.Errorf("the result has format %d, and this rvf reads formats up to %d: install a newer rvf",
			r.Format, Format)
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the result is empty or cut short: run the experiment again")
	case err != nil:
		return nil, fmt.Errorf("not a result.json of rvf: %w", err)
	case r.Format < 1:
		return nil, errors.New("not a result.json of rvf: it has no format")
	}
	r.listSweeps()
	return r, nil
}

// listSweeps fills the Sweeps of a result that has them only as its distances' numbers.
func (r *Result) listSweeps() {
	if r.Sweeps != nil {
		return
	}
	place := map[int]int{}
	for _, d := range r.Distances {
		if d.Sweep == 0 {
			continue
		}
		if _, listed := place[d.Sweep]; !listed {
			place[d.Sweep] = len(r.Sweeps)
			r.Sweeps = append(r.Sweeps, Sweep{Swept: d.Swept})
		}
		sweep := &r.Sweeps[place[d.Sweep]]
		sweep.Labels = append(sweep.Labels, d.Label)
	}
}
