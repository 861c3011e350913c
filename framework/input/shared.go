package input

import (
	"os"
	"strings"
	"sync"

	"rvf/framework/config"
	"rvf/framework/match"
	"rvf/framework/output"
	"rvf/framework/pluginhost"
	"rvf/framework/result"
	"rvf/framework/sdk"
	"rvf/framework/textfile"
)

// loader reads and hashes each table once, however many networks use it.
type loader struct {
	cfg        *config.Config
	host       *pluginhost.Host
	sums       memo[string, string]
	nodeTables memo[config.NodeTable, *nodeTable]
	aliases    memo[string, *aliasTable]
}

type memo[K comparable, V any] struct{ calls sync.Map }

func (m *memo[K, V]) get(key K, compute func() (V, error)) (V, error) {
	call, _ := m.calls.LoadOrStore(key, sync.OnceValues(compute))
	return call.(func() (V, error))()
}

func (l *loader) rules(w config.Network, options sdk.Options) (r rules, err error) {
	r = rules{Config: l.cfg, options: options}
	if w.Nodes != nil {
		r.table, err = l.nodeTables.get(*w.Nodes, func() (*nodeTable, error) { return readNodeTable(l.cfg.Resolve(w.Nodes.Path), *w.Nodes) })
		if err != nil {
			return r, inTable(w.Nodes.Path, err)
		}
	}
	for _, path := range []string{w.Aliases, l.cfg.Aliases} {
		if path == "" {
			continue
		}
		aliases, err := l.aliases.get(path, func() (*aliasTable, error) {
			rows, err := match.ReadAliases(l.cfg.Resolve(path))
			t := newAliasTable(path, rows, keyFunc(l.cfg))
			t.global = path == l.cfg.Aliases
			return t, err
		})
		if err != nil {
			return r, inTable(path, err)
		}
		r.aliases = append(r.aliases, aliases)
	}
	return r, nil
}

// inTable drops the advice to set a reader's encoding, which a table does not follow.
func inTable(path string, err error) error {
	if fault, ok := err.(*sdk.Error); ok { //nolint:errorlint // the table reader does not wrap it
		message, _, _ := strings.Cut(fault.Message, ", or name its encoding")
		err = &sdk.Error{Line: fault.Line, Message: message}
	}
	return textfile.Locate(path, err)
}

func (l *loader) hashes(paths []string) ([]result.Input, error) {
	inputs := make([]result.Input, len(paths))
	for i, path := range paths {
		sum, err := l.sums.get(path, func() (string, error) { return hashFile(l.cfg.Resolve(path)) })
		if err != nil {
			return nil, textfile.Locate(path, err)
		}
		inputs[i] = result.Input{Path: path, SHA256: sum}
	}
	return inputs, nil
}

func hashFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.Size() > textfile.MaxSize {
		return "", sdk.Errorf(0, "the file is larger than the limit of %d GiB; use a part of it", textfile.MaxSize>>30)
	}
	return output.Hash(file)
}
