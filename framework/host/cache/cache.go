// Package cache keeps checked kernels on disk. An entry appears whole or not at
// all, so runs may share a folder, and it carries a checksum.
package cache

import (
	"bufio"
	"crypto/rand"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"rvf/framework/core/kernel"
	"rvf/framework/graph"
	"rvf/framework/internal/wire"
	"rvf/framework/linalg"
)

// Cache is a folder of kernels.
type Cache struct{ dir string }

const (
	partial = ".partial-kernel-"
	// abandoned is the age at which no run can still be writing a file.
	abandoned = 24 * time.Hour
)

// Open creates the folder, and clears what killed runs left half written.
func Open(dir string) (*Cache, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), partial) {
			if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > abandoned {
				_ = os.Remove(filepath.Join(dir, entry.Name()))
			}
		}
	}
	return &Cache{dir}, err
}

// Key identifies the kernel of a graph by a recipe, which must cover the code
// and the options. The instruction set counts too, since it decides the rounding.
func Key(g *graph.Graph, recipe string) string {
	hash := sha256.New()
	_, _ = fmt.Fprintf(hash, "%q %q %t %q\n", recipe, linalg.InstructionSet(), g.Directed, g.Names)
	_ = wire.WriteArray(hash, g.Weights)
	_ = wire.WriteArray(hash, g.Edges)
	return hex.EncodeToString(hash.Sum(nil))
}

// An entry is a line of JSON, the kernel's stored matrix, and the CRC-32 of the key and both.
type header struct {
	*kernel.Kernel
	Shape *wire.GeometryHeader
}

func (c *Cache) path(key string) string { return filepath.Join(c.dir, key+".kernel") }

// Load returns a kernel of n nodes. The error is fs.ErrNotExist if there is none.
func (c *Cache) Load(key string, n int) (*kernel.Kernel, error) {
	file, err := os.Open(c.path(key))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	k, ok := read(bufio.NewReaderSize(file, 1<<16), info.Size(), key, n)
	if !ok {
		return nil, fmt.Errorf("%s is damaged", c.path(key))
	}
	return k, nil
}

func read(in *bufio.Reader, size int64, key string, n int) (k *kernel.Kernel, ok bool) {
	line, err := in.ReadBytes('\n')
	entry := header{Kernel: &kernel.Kernel{}, Shape: &wire.GeometryHeader{}}
	if err != nil || json.Unmarshal(line, &entry) != nil || entry.Shape.GetRows() != uint64(n) {
		return nil, false
	}
	if wire.CheckSize(entry.Shape) != nil || wire.Bytes(entry.Shape) > uint64(size) {
		return nil, false
	}
	sum := crc32.NewIEEE()
	sum.Write([]byte(key))
	sum.Write(line)
	matrix, err := wire.ReadMatrix(io.TeeReader(in, sum), entry.Shape)
	var stored uint32
	if err != nil || binary.Read(in, binary.LittleEndian, &stored) != nil || stored != sum.Sum32() {
		return nil, false
	}
	entry.Restore(matrix)
	return entry.Kernel, true
}

// Store adds a kernel, or replaces it.
func (c *Cache) Store(key string, k *kernel.Kernel) error {
	// Unlike os.CreateTemp, this leaves it to the umask whether a group can share the cache.
	name := filepath.Join(c.dir, partial+rand.Text())
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(name)
	if err := errors.Join(write(file, key, k), file.Close()); err != nil {
		return err
	}
	return os.Rename(name, c.path(key))
}

func write(file io.Writer, key string, k *kernel.Kernel) error {
	buffered, sum := bufio.NewWriterSize(file, 1<<16), crc32.NewIEEE()
	sum.Write([]byte(key))
	out := io.MultiWriter(buffered, sum)
	shape := wire.HeaderOf(k.Stored(), k.IsCoordinates())
	if err := json.NewEncoder(out).Encode(header{k, shape}); err != nil {
		return err
	}
	if err := wire.WriteMatrix(out, shape, k.Stored()); err != nil {
		return err
	}
	if err := binary.Write(buffered, binary.LittleEndian, sum.Sum32()); err != nil {
		return err
	}
	return buffered.Flush()
}
