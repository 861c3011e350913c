package result

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"rvf/framework/parallel"
)

// Write writes result.json, with each embedding and comparison on a line. It
// holds only a few of them as text at once.
func (r *Result) Write(w io.Writer) error {
	// The two outer fields hide the long lists, which follow.
	head, err := json.Marshal(struct {
		*Result
		Embeddings  *struct{} `json:"embeddings,omitempty"`
		Comparisons *struct{} `json:"comparisons,omitempty"`
	}{Result: r})
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // keeps its first error for Flush
	_, _ = out.Write(head[:len(head)-1])
	_, _ = out.WriteString(",\n\"embeddings\":[")
	errEmbeddings := writeLines(out, r.Embeddings, appendMarshalled[Embedding])
	_, _ = out.WriteString("],\n\"comparisons\":[")
	errComparisons := writeLines(out, r.Comparisons, appendComparison)
	_, _ = out.WriteString("]}\n")
	return errors.Join(errEmbeddings, errComparisons, out.Flush())
}

func appendMarshalled[T any](b []byte, item *T) ([]byte, error) {
	text, err := json.Marshal(item)
	return append(b, text...), err
}

// writeLines encodes batches of items on all cores.
func writeLines[T any](out *bufio.Writer, items []T, encode func([]byte, *T) ([]byte, error)) error {
	const parts = 8
	var texts [parts][]byte
	var errs [parts]error
	size := min(len(items)/(8*parts)+1, 128)
	for first := 0; first < len(items); first += parts * size {
		parallel.For(parts, func(p int) {
			text, err := texts[p][:0], error(nil)
			for i := first + p*size; i < min(first+(p+1)*size, len(items)) && err == nil; i++ {
				if i > 0 {
					text = append(text, ',')
				}
				text, err = encode(append(text, '\n'), &items[i])
			}
			texts[p], errs[p] = text, err
		})
		if err := errors.Join(errs[:]...); err != nil {
			return err
		}
		for _, text := range texts {
			_, _ = out.Write(text)
		}
	}
	return nil
}

// Read reads result.json, a comparison at a time.
func Read(in io.Reader) (*Result, error) { return read(in, false) }

// ReadHead may stop at the embeddings, which Write puts last with the comparisons.
func ReadHead(in io.Reader) (*Result, error) { return read(in, true) }

var errHeadEnds = errors.New("the head ends")

func read(in io.Reader, headOnly bool) (*Result, error) {
	r, err := decode(json.NewDecoder(in), headOnly)
	switch {
	case r.Format > Format:
		return nil, fmt.Errorf("the result has format %d, and this rvf reads formats up to %d: install a newer rvf", r.Format, Format)
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the result is empty or cut short: run the experiment again")
	case err != nil:
		return nil, fmt.Errorf("not a result.json of rvf: %w", err)
	case r.Format < 1:
		return nil, errors.New("not a result.json of rvf: it has no format")
	}
	return r, nil
}

func decode(d *json.Decoder, headOnly bool) (*Result, error) {
	r, head := &Result{}, map[string]json.RawMessage{}
	err := within(d, '{', func() error {
		token, err := d.Token()
		if err != nil {
			return err
		}
		switch key, _ := token.(string); key {
		case "format":
			return d.Decode(&r.Format)
		case "embeddings":
			if headOnly && r.Format > 0 {
				return errHeadEnds
			}
			return decodeList(d, &r.Embeddings)
		case "comparisons":
			return decodeList(d, &r.Comparisons)
		default:
			var value json.RawMessage
			err = d.Decode(&value)
			head[key] = value
			return err
		}
	})
	if err != nil && !errors.Is(err, errHeadEnds) {
		return r, err
	}
	text, err := json.Marshal(head)
	return r, errors.Join(err, json.Unmarshal(text, r))
}

func decodeList[T any](d *json.Decoder, list *[]T) error {
	*list = []T{}
	return within(d, '[', func() error {
		*list = append(*list, *new(T))
		return d.Decode(&(*list)[len(*list)-1])
	})
}

// within calls member for each member of an object or an array.
func within(d *json.Decoder, opening json.Delim, member func() error) error {
	token, err := d.Token()
	if err == nil && token != opening {
		err = fmt.Errorf("found %v in place of %v", token, opening)
	}
	for err == nil && d.More() {
		err = member()
	}
	if err == nil {
		_, err = d.Token()
	}
	return err
}
