package framework

import (
	"go/parser"
	"go/token"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// tools are small packages that any other may import.
var tools = []string{
	"internal/advice", "internal/digest", "internal/english", "internal/parallel", "internal/suggest",
	"framework/internal/bulk", "framework/internal/number", "framework/read/fault",
}

var (
	types       = []string{"framework/graph", "framework/linalg", "framework/result"}
	mathematics = []string{"framework/graph", "framework/linalg", "framework/core"}
	contract    = slices.Concat(types, []string{"framework/sdk"})
	forPlugins  = slices.Concat(contract, []string{"framework/core", "framework/read"})
)

// mayImport says what each folder may import beside itself and the tools. The longest prefix applies.
var mayImport = map[string][]string{
	"framework/graph":         nil,
	"framework/linalg":        nil,
	"framework/result":        nil,
	"framework/core":          mathematics,
	"framework/internal":      slices.Concat(contract, []string{"framework/core", "framework/read/input"}),
	"framework/sdk":           slices.Concat(types, []string{"framework/core/kernel", "framework/internal"}),
	"framework/sdk/sdktest":   slices.Concat(contract, []string{"framework/internal", "internal/plugincheck"}),
	"framework/read":          contract,
	"framework/read/table":    {"framework/read"},
	"framework/read/textfile": nil,
	"framework/report":        contract,
	"framework/compare":       slices.Concat(forPlugins, []string{"framework/internal"}),
	"framework/host":          slices.Concat(forPlugins, []string{"framework/internal"}),
	"plugins":                 slices.Concat(forPlugins, []string{"framework/report"}),
}

func within(path, folder string) bool { return path == folder || strings.HasPrefix(path, folder+"/") }

// allowed reports whether a package may import another. Both paths start at the module's root.
func allowed(importer, imported string) bool {
	isImported := func(folder string) bool { return within(imported, folder) }
	if slices.ContainsFunc(tools, isImported) {
		return true
	}
	if slices.ContainsFunc(tools, func(tool string) bool { return within(importer, tool) }) {
		return false
	}
	for folder := importer; folder != "."; folder = filepath.ToSlash(filepath.Dir(folder)) {
		if others, listed := mayImport[folder]; listed {
			return isImported(folder) || slices.ContainsFunc(others, isImported)
		}
	}
	// The command, the benchmarks and the tests' helpers are free. A new wing must be listed.
	return !within(importer, "framework")
}

func TestImportsGoOneWay(t *testing.T) {
	imports := 0
	err := filepath.WalkDir("..", func(path string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(path, ".go") || strings.HasSuffix(path, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		importer := strings.TrimPrefix(filepath.ToSlash(filepath.Dir(path)), "../")
		for _, spec := range file.Imports {
			imported, own := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "rvf/")
			if !own {
				continue
			}
			imports++
			if !allowed(importer, imported) {
				t.Errorf("%s may not import %s; see docs/architecture.md", path, imported)
			}
		}
		return nil
	})
	if err != nil || imports == 0 {
		t.Fatalf("%d imports were checked: %v", imports, err)
	}
}

func TestTheRuleRefusesWhatItShould(t *testing.T) {
	for importer, imported := range map[string]string{
		"framework/core/corpus": "framework/result",
		"framework/read/input":  "framework/host/config",
		"framework/read/table":  "framework/sdk",
		"framework/compare":     "framework/host/pluginhost",
		"framework/host/load":   "plugins/io-csv",
		"plugins/commute":       "framework/host/config",
		"internal/english":      "framework/result",
		"framework/annex":       "framework/graph",
	} {
		if allowed(importer, imported) {
			t.Errorf("%s may import %s", importer, imported)
		}
	}
}
