package result

import (
	"errors"
	"fmt"
	"io"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Read reads result.json as a stream, without holding its text.
func Read(in io.Reader) (*Result, error) {
	r := &Result{}
	return explained(r, json.UnmarshalRead(in, r, unchecked))
}

// ReadHead may stop at the embeddings, which Write puts last with the comparisons.
func ReadHead(in io.Reader) (*Result, error) {
	r := &Result{}
	stop := json.UnmarshalFromFunc(func(*jsontext.Decoder, *[]Embedding) error {
		if r.Format == 0 { // another program has reordered the keys
			return errors.ErrUnsupported
		}
		return errHeadEnds
	})
	return explained(r, json.UnmarshalRead(in, r, unchecked, json.WithUnmarshalers(stop)))
}

var (
	errHeadEnds = errors.New("the head ends")
	// unchecked spares the search for repeated keys, which Write never gives.
	unchecked = jsontext.AllowDuplicateNames(true)
)

func explained(r *Result, err error) (*Result, error) {
	switch {
	case r.Format > Format:
		return nil, fmt.Errorf("the result has format %d, and this rvf reads formats up to %d: install a newer rvf", r.Format, Format)
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the result is empty or cut short: run the experiment again")
	case err != nil && !errors.Is(err, errHeadEnds):
		return nil, fmt.Errorf("not a result.json of rvf: %w", err)
	case r.Format < 1:
		return nil, errors.New("not a result.json of rvf: it has no format")
	}
	return r, nil
}
