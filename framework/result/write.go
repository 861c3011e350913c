package result

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"

	"rvf/internal/parallel"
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
