package wire

import (
	"bytes"
	"io"
	"math/rand/v2"
	"testing"

	"google.golang.org/grpc/mem"
	"google.golang.org/protobuf/proto"
)

// recording is a transport that holds encoded messages.
type recording struct{ messages [][]byte }

func (r *recording) SendMsg(message any) error {
	data, err := codec{}.Marshal(message)
	r.messages = append(r.messages, data.Materialize())
	data.Free()
	return err
}

func (r *recording) RecvMsg(message any) error {
	if len(r.messages) == 0 {
		return io.EOF
	}
	next := r.messages[0]
	r.messages = r.messages[1:]
	return codec{}.Unmarshal(mem.BufferSlice{mem.SliceBuffer(next)}, message)
}

// A plugin in another language decodes chunks with ordinary protobuf.
func TestChunksAreOrdinaryProtobuf(t *testing.T) {
	for _, size := range []int{1, 200, chunkSize, 2*chunkSize + 1} {
		want := make([]byte, size)
		_, _ = rand.NewChaCha8([32]byte{}).Read(want)
		var sent recording
		stream := NewStream(&sent)
		if _, _ = stream.Write(want); stream.Flush() != nil {
			t.Fatal("cannot send")
		}
		var got []byte
		for _, message := range sent.messages {
			var chunk Chunk
			if err := proto.Unmarshal(message, &chunk); err != nil {
				t.Fatal(err)
			}
			got = append(got, chunk.Data...)
		}
		if !bytes.Equal(got, want) {
			t.Errorf("%d bytes changed", size)
		}
	}
}

func FuzzChunkIsReadAsProtobufReadsIt(f *testing.F) {
	for _, seed := range []string{"", "\n\x02ab", "\n\x01a\n\x01b", "\x10\x01\n\x01a", "\n\x05a", "\n\x81\x00a"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, message []byte) {
		var want Chunk
		wantErr := proto.Unmarshal(message, &want)
		got, err := io.ReadAll(NewStream(&recording{[][]byte{message}}))
		if (err != nil) != (wantErr != nil) || err == nil && !bytes.Equal(got, want.Data) {
			t.Errorf("got %q, %v; want %q, %v", got, err, want.Data, wantErr)
		}
	})
}
