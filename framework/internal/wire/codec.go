package wire

import (
	"encoding/binary"
	"sync"

	"google.golang.org/grpc/encoding"
	"google.golang.org/grpc/encoding/proto"
	"google.golang.org/grpc/mem"
)

// chunkSize keeps a chunk in the L2 cache on its way to the socket.
const chunkSize = 256 << 10

// dataTag starts field 1 of a Chunk, which is length-delimited.
const dataTag = 1<<3 | 2

// codec is protobuf, except that it moves a Chunk's bytes by reference. The
// standard codec would copy them three more times, once into garbage.
type codec struct{}

// outgoing is a Chunk whose buffer goes back to the pool once it is sent.
type outgoing struct{ data *[]byte }

// incoming is a Chunk that stays in the transport's buffers until it is read.
type incoming struct{ mem.Reader }

func (codec) Name() string { return proto.Name }

func (codec) Marshal(message any) (mem.BufferSlice, error) {
	chunk, ok := message.(outgoing)
	if !ok {
		return encoding.GetCodecV2(proto.Name).Marshal(message)
	}
	prefix := binary.AppendUvarint([]byte{dataTag}, uint64(len(*chunk.data)))
	return mem.BufferSlice{mem.SliceBuffer(prefix), mem.NewBuffer(chunk.data, &chunks)}, nil
}

func (c codec) Unmarshal(data mem.BufferSlice, message any) error {
	chunk, ok := message.(*incoming)
	if !ok {
		return encoding.GetCodecV2(proto.Name).Unmarshal(data, message)
	}
	chunk.Reset(data)
	if tag, err := chunk.ReadByte(); err == nil && tag == dataTag {
		if size, err := binary.ReadUvarint(chunk); err == nil && size == uint64(chunk.Remaining()) {
			return nil
		}
	}
	var unusual Chunk // empty, or with further fields
	err := c.Unmarshal(data, &unusual)
	if err != nil {
		unusual.Data = nil
	}
	chunk.Reset(mem.BufferSlice{mem.SliceBuffer(unusual.Data)})
	return err
}

// chunkPool is a mem.BufferPool that does not clear its buffers.
type chunkPool struct{ pool sync.Pool }

var chunks chunkPool

func (p *chunkPool) Get(length int) *[]byte {
	buffer, ok := p.pool.Get().(*[]byte)
	if !ok {
		buffer = new(make([]byte, chunkSize))
	}
	*buffer = (*buffer)[:length]
	return buffer
}

func (p *chunkPool) Put(buffer *[]byte) { p.pool.Put(buffer) }
