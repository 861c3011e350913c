package config

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/spf13/pflag"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Source is what a configuration is made from.
type Source struct {
	// File is a YAML, TOML or JSON configuration, or empty.
	File string
	// Networks are files or patterns, for a configuration without a File.
	Networks []string
	// Flags are a command's flags. Unless they are nil, they and the environment override the file.
	Flags *pflag.FlagSet
}

// FlagError is a mistake on the command line, not in a file or a variable.
type FlagError struct{ error }

// Default returns the defaults, with no networks, for the working folder.
func Default() *Config {
	c, _ := Source{}.Load() // the defaults are valid
	return c
}

// Load reads and validates a configuration file alone.
func Load(path string) (*Config, error) { return Source{File: path}.Load() }

// Load layers the sources and validates the outcome. An error names the file
// and line, the variable or the flag that is at fault.
func (s Source) Load() (*Config, error) {
	if s.File != "" && s.Flags != nil {
		// A value that a flag hides today would be a fault of tomorrow's run.
		if _, err := (Source{File: s.File}).apply(Source.loadSettings); err != nil {
			return nil, err
		}
	}
	if s.File == "" && len(s.Networks) == 0 {
		return s.apply(Source.loadSettings)
	}
	return s.apply(Source.loadExperiment)
}

// apply fills a new configuration, and says where a mistake was made.
func (s Source) apply(load func(Source, *decoder) error) (*Config, error) {
	d := newDecoder(folder(filepath.Dir(s.File)))
	if err := load(s, d); err != nil {
		return nil, d.locate(err, s.File)
	}
	return d.config, nil
}

func (s Source) decode(d *decoder) error {
	layers := defaultLayers()
	if s.File != "" {
		data, err := readText(s.File)
		if err != nil {
			return err
		}
		if err := layers.addFile(format(s.File), data); err != nil {
			return err
		}
	}
	if s.Flags != nil {
		layers.addOverrides(s.Flags)
	}
	return d.root(layers.root())
}

// loadSettings checks each setting by itself, and needs no networks.
func (s Source) loadSettings(d *decoder) error {
	if err := s.decode(d); err != nil {
		return err
	}
	return d.config.validateSettings()
}

func (s Source) loadExperiment(d *decoder) error {
	if err := s.decode(d); err != nil {
		return err
	}
	if err := d.config.AddFiles(s.Networks...); err != nil {
		return err
	}
	if s.Flags != nil {
		if err := d.networkFlags(s.Flags); err != nil {
			return err
		}
	}
	return d.config.Validate()
}

// folder follows links, so that ".." leads where it does in a shell.
func folder(path string) string {
	if absolute, err := filepath.Abs(path); err == nil {
		path = absolute
	}
	if physical, err := filepath.EvalSymlinks(path); err == nil {
		return physical
	}
	return path
}

// IsFile reports whether path has the extension of a configuration.
func IsFile(path string) bool { return parsers()[format(path)] != nil }

func format(path string) string { return strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")) }

func readText(path string) ([]byte, error) {
	if !IsFile(path) {
		return nil, errors.New(
			"a configuration's name ends in .yaml, .yml, .toml or .json; for network files, use rvf compare")
	}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, errors.New("no such file; rvf init FILE... writes a configuration")
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxBytes:
		return nil, fmt.Errorf("a configuration holds at most %d MiB; name many files by a pattern such as data/*.csv",
			maxBytes>>20)
	case !utf8.Valid(data):
		return nil, errors.New("the text is not UTF-8; save the file with that encoding")
	}
	return data, nil
}

// fault is a mistake at a key, such as "networks[2].path". Lists count from 1.
type fault struct {
	key     string
	line    int
	message string
}

func faultf(key, format string, args ...any) error {
	return &fault{key: key, message: fmt.Sprintf(format, args...)}
}

func (f *fault) Error() string {
	if f.key == "" {
		return f.message
	}
	return f.key + ": " + f.message
}

// locate says where a mistake was made.
func (d *decoder) locate(err error, file string) error {
	if f, ok := errors.AsType[*fault](err); ok {
		at := d.nearest(f.key)
		switch line := cmp.Or(f.line, at.line); {
		case strings.HasPrefix(at.origin, "--"):
			return FlagError{fmt.Errorf("%s: %s", at.origin, f.message)}
		case at.origin != "":
			return fmt.Errorf("the environment variable %s: %s", at.origin, f.message)
		case line > 0:
			file = fmt.Sprintf("%s:%d", file, line)
		}
		err = f
	}
	if file == "" {
		return err
	}
	return fmt.Errorf("%s: %w", file, err)
}

// nearest finds the node of a key, or of the nearest key that encloses it.
func (d *decoder) nearest(key string) *node {
	for ; key != ""; key = key[:max(0, strings.LastIndexAny(key, ".["))] {
		if n := d.nodes[key]; n != nil {
			return n
		}
	}
	return &node{}
}
