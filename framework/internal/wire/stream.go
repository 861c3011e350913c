package wire

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"google.golang.org/protobuf/encoding/protodelim"
	"google.golang.org/protobuf/proto"
)

// maxHeader holds the names of over ten million nodes.
const maxHeader = 1 << 30

// Transport is either end of a streaming call.
type Transport interface {
	SendMsg(message any) error
	RecvMsg(message any) error
}

// Request is the message that opens a call.
type Request interface {
	proto.Message
	GetOptions() []byte
}

// Stream is a call seen as bytes. What is written is buffered until Flush, which
// also returns the first error of any write.
type Stream struct {
	transport         Transport
	out               *[]byte
	in                incoming
	writeErr, readErr error
}

// NewStream wraps one end of a call.
func NewStream(transport Transport) *Stream { return &Stream{transport: transport} }

// Write implements io.Writer.
func (s *Stream) Write(data []byte) (int, error) {
	written := 0
	for written < len(data) && s.writeErr == nil {
		if s.out == nil {
			s.out = chunks.Get(0)
		}
		n := min(len(data)-written, chunkSize-len(*s.out))
		*s.out = append(*s.out, data[written:written+n]...)
		written += n
		if len(*s.out) == chunkSize {
			s.writeErr = s.Flush()
		}
	}
	return written, s.writeErr
}

// Flush sends what is buffered.
func (s *Stream) Flush() error {
	if s.out != nil && s.writeErr == nil {
		s.writeErr = s.transport.SendMsg(outgoing{s.out})
		s.out = nil
	}
	return s.writeErr
}

// Send writes a message after its length.
func (s *Stream) Send(message proto.Message) {
	if _, err := protodelim.MarshalTo(s, message); err != nil {
		s.writeErr = err
	}
}

// Read implements io.Reader. It returns io.EOF if the other side ended well,
// and otherwise the call's status.
func (s *Stream) Read(data []byte) (int, error) {
	if err := s.fill(); err != nil {
		return 0, err
	}
	return s.in.Read(data)
}

// ReadByte implements io.ByteReader.
func (s *Stream) ReadByte() (byte, error) {
	if err := s.fill(); err != nil {
		return 0, err
	}
	return s.in.ReadByte()
}

func (s *Stream) fill() error {
	for s.readErr == nil && s.in.Remaining() == 0 {
		s.readErr = s.transport.RecvMsg(&s.in)
	}
	return s.readErr
}

// Receive reads a message that Send wrote, or returns io.EOF if none follows.
// Memory grows with what arrives, not with what is announced.
func (s *Stream) Receive(message proto.Message) error {
	size, err := binary.ReadUvarint(s)
	if err != nil {
		return err
	}
	if size > maxHeader {
		return fmt.Errorf("a header of %d bytes is over the limit of 1 GiB", size)
	}
	var encoded bytes.Buffer
	if err := s.CopyTo(&encoded, int64(size)); err != nil {
		return err
	}
	return proto.Unmarshal(encoded.Bytes(), message)
}

// CopyTo passes on exactly size bytes.
func (s *Stream) CopyTo(w io.Writer, size int64) error {
	_, err := io.CopyN(w, s, size)
	return truncated(err)
}

// End waits for the other side to finish, and returns its status.
func (s *Stream) End() error {
	switch err := s.fill(); {
	case err == nil:
		return errors.New("there is more data than was announced")
	case errors.Is(err, io.EOF):
		return nil
	default:
		return err
	}
}

func truncated(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}
