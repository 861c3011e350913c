// Package cache keeps checked kernels on disk. An entry appears whole or not at
// all, so runs may share a folder, and it carries a checksum.
package cache

import (
	"bufio"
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
	"time"

	"rvf/framework/core/kernel"
	"rvf/framework/graph"
	"rvf/framework/internal/wire"
	"rvf/framework/linalg"
)

// Cache is a folder of kernels.
type Cache struct{ dir string }

const (
	partial = ".partial-kernel-*"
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
		if matched, _ := filepath.Match(partial, entry.Name()); matched {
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

// An entry is a line of JSON, the rows of B, and the CRC-32 of the key and both.
type header struct {
	*kernel.Kernel
	B *struct{} `json:",omitempty"`
}

func (c *Cache) path(key string) string { return filepath.Join(c.dir, key+".kernel") }

// Load returns a kernel of n nodes. The error is fs.ErrNotExist if there is none.
func (c *Cache) Load(key string, n int) (*kernel.Kernel, error) {
	file, err := os.Open(c.path(key))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	in, sum := bufio.NewReaderSize(file, 1<<16), crc32.NewIEEE()
	line, err := in.ReadBytes('\n')
	sum.Write(append([]byte(key), line...))
	k := &kernel.Kernel{B: linalg.NewSymmetric(n)}
	for i, rows := 0, io.TeeReader(in, sum); i < n && err == nil; i++ {
		err = wire.ReadArray(rows, k.B.Row(i))
	}
	var stored uint32
	if err != nil || binary.Read(in, binary.LittleEndian, &stored) != nil || stored != sum.Sum32() || json.Unmarshal(line, &header{Kernel: k}) != nil {
		k.B.Release()
		return nil, fmt.Errorf("%s is damaged", c.path(key))
	}
	return k, nil
}

// Store adds a kernel, or replaces it.
func (c *Cache) Store(key string, k *kernel.Kernel) error {
	file, err := os.CreateTemp(c.dir, partial)
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	buffered, sum := bufio.NewWriterSize(file, 1<<16), crc32.NewIEEE()
	sum.Write([]byte(key))
	out := io.MultiWriter(buffered, sum) // buffered keeps its first error for Flush
	err = json.NewEncoder(out).Encode(header{Kernel: k})
	for i := range k.Len() {
		_ = wire.WriteArray(out, k.B.Row(i))
	}
	if err = errors.Join(err, binary.Write(buffered, binary.LittleEndian, sum.Sum32()), buffered.Flush(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), c.path(key))
}
