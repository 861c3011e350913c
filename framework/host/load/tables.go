package load

import (
	"os"
	"strings"
	"sync"

	"rvf/framework/host/config"
	"rvf/framework/host/output"
	"rvf/framework/host/pluginhost"
	"rvf/framework/read/input"
	"rvf/framework/read/match"
	"rvf/framework/read/textfile"
	"rvf/framework/result"
	"rvf/framework/sdk"
)

// loader reads and hashes each table once, however many networks use it.
type loader struct {
	cfg        *config.Config
	host       *pluginhost.Host
	sums       memo[string, string]
	nodeTables memo[config.NodeTable, *input.NodeTable]
	aliases    memo[string, *input.AliasTable]
}

type memo[K comparable, V any] struct{ calls sync.Map }

func (m *memo[K, V]) get(key K, compute func() (V, error)) (V, error) {
	call, _ := m.calls.LoadOrStore(key, sync.OnceValues(compute))
	return call.(func() (V, error))()
}

func (l *loader) rules(w config.Network, options sdk.Options) (r input.Rules, err error) {
	r = input.Rules{
		Match: l.cfg.Match, Loops: l.cfg.Loops, Components: l.cfg.Components, NodeWeights: l.cfg.NodeWeights,
		Cast: input.Cast(l.cfg.Cast), Options: options,
	}
	if w.Nodes != nil {
		r.NodeTable, err = l.nodeTables.get(*w.Nodes, func() (*input.NodeTable, error) {
			return input.ReadNodeTable(l.cfg.Resolve(w.Nodes.Path), input.NodeColumns(*w.Nodes))
		})
		if err != nil {
			return r, inTable(w.Nodes.Path, err)
		}
	}
	for _, path := range []string{w.Aliases, l.cfg.Aliases} {
		if path == "" {
			continue
		}
		aliases, err := l.aliases.get(path, func() (*input.AliasTable, error) {
			rows, err := match.ReadAliases(l.cfg.Resolve(path))
			return input.NewAliasTable(path, rows, path == l.cfg.Aliases, r), err
		})
		if err != nil {
			return r, inTable(path, err)
		}
		r.Aliases = append(r.Aliases, aliases)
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
