package load

import (
	"os"
	"sync"

	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/framework/read/input"
	"rvf/framework/read/match"
	"rvf/framework/read/table"
	"rvf/framework/read/textfile"
	"rvf/framework/result"
	"rvf/framework/sdk"
	"rvf/internal/digest"
)

// loader reads and hashes each table once, however many networks use it.
type loader struct {
	cfg        *config.Config
	host       *pluginhost.Host
	sums       memo[string, string]
	nodeTables memo[reading[config.NodeFile], *input.NodeTable]
	aliases    memo[reading[config.TableFile], *input.AliasTable]
}

// reading is a table, with the one option of its network that it follows.
type reading[File comparable] struct {
	file   File
	keepNA bool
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
	keepNA := options.Bool(input.KeepNAOption)
	if file := w.NodeFile; file.Path != "" {
		r.NodeTable, err = l.nodeTables.get(reading[config.NodeFile]{file, keepNA}, func() (*input.NodeTable, error) {
			columns := input.NodeColumns{Path: file.Path, ID: file.ID, Name: file.Name, Weight: file.Weight}
			return input.ReadNodeTable(l.cfg.Resolve(file.Path), columns, tableOptions(file.TableFile, keepNA))
		})
		if err != nil {
			return r, textfile.Locate(file.Path, err)
		}
	}
	for _, file := range []config.TableFile{w.AliasFile, l.cfg.AliasFile} {
		if file.Path == "" {
			continue
		}
		aliases, err := l.aliases.get(reading[config.TableFile]{file, keepNA}, func() (*input.AliasTable, error) {
			rows, err := match.ReadAliases(l.cfg.Resolve(file.Path), tableOptions(file, keepNA))
			return input.NewAliasTable(file.Path, rows, file == l.cfg.AliasFile, r), err
		})
		if err != nil {
			return r, textfile.Locate(file.Path, err)
		}
		r.Aliases = append(r.Aliases, aliases)
	}
	return r, nil
}

func tableOptions(file config.TableFile, keepNA bool) table.Options {
	return table.Options{Encoding: file.Encoding, Sheet: file.Sheet, KeepNA: keepNA}
}

func (l *loader) hashes(paths []string) ([]result.Input, error) {
	inputs := make([]result.Input, len(paths))
	for i, path := range paths {
		sum, err := l.sums.get(path, func() (string, error) { return hashInput(l.cfg.Resolve(path)) })
		if err != nil {
			return nil, textfile.Locate(path, err)
		}
		inputs[i] = result.Input{Path: path, SHA256: sum}
	}
	return inputs, nil
}

// hashInput refuses at once a file that no reader would take.
func hashInput(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && info.Size() > textfile.MaxSize {
		return "", sdk.Errorf(0, "the file is larger than the limit of %d GiB; use a part of it", textfile.MaxSize>>30)
	}
	return digest.File(path)
}
