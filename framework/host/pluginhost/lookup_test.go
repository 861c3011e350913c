package pluginhost_test

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/framework/sdk"
)

func TestUnknownNames(t *testing.T) {
	host := newHost(t, config.Config{}, io.Discard)
	for name, words := range map[string]string{"lien": `did you mean "line"?`, "test": "that is a re",
		"geodesic": "rvf-plugin-geodesic on PATH"} {
		_, err := host.Distance(t.Context(), name)
		if wantError(t, err, name, words); !errors.Is(err, pluginhost.ErrUnknown) {
			t.Errorf("%s is not reported as unknown", name)
		}
	}
	_, err := host.ReaderGiven(t.Context(), "a.xlsx", nil)
	wantError(t, err, ".xlsx", "test (.test)")
}

func TestMissingExecutable(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "plain"), []byte("text"), 0o600))
	check(t, os.WriteFile(filepath.Join(dir, "foreign"), []byte("text"), 0o700))
	for command, words := range map[string]string{
		"./none": "build it", "no-such-program": "not found on PATH", "plain": "write ./plain", "./plain": "chmod +x",
		"./foreign": "for this system",
	} {
		host := newHost(t, config.Config{Dir: dir,
			Plugins: []config.Plugin{{Name: "mine", Command: []string{command}}}}, io.Discard)
		_, err := host.Distance(t.Context(), "mine")
		wantError(t, err, `plugin "mine" cannot start`, words)
	}
}

func TestDiscovery(t *testing.T) {
	dir := t.TempDir()
	for _, file := range []string{"bin/rvf-plugin-onpath", "bin/rvf-plugin-both", "bin/rvf-plugin-test",
		"more/rvf-plugin-both", "rvf-plugin-here"} {
		check(t, os.MkdirAll(filepath.Join(dir, filepath.Dir(file)), 0o777))
		check(t, os.Symlink(actor(t, "").Command[0], filepath.Join(dir, file)))
	}
	t.Chdir(dir)
	t.Setenv("PATH", strings.Join([]string{"", ".", filepath.Join(dir, "bin")}, string(os.PathListSeparator)))
	host := newHost(t, config.Config{Dir: dir, PluginFolders: []string{"more"}}, io.Discard)
	for name, origin := range map[string]string{"onpath": "PATH", "both": "plugin folder", "test": "built in"} {
		p, err := host.Reader(t.Context(), name)
		check(t, err)
		if record := p.Record(); p.Origin() != origin || record.Name != name || record.Builtin != (name == "test") ||
			len(record.SHA256) != 64 {
			t.Errorf("%s: found %+v in %s", name, record, p.Origin())
		}
	}
	if _, err := host.Reader(t.Context(), "here"); !errors.Is(err, pluginhost.ErrUnknown) {
		t.Errorf("the current folder was searched: %v", err)
	}
	if p, err := host.ReaderGiven(t.Context(), "a.found", nil); err != nil || p.Name() != "both" {
		t.Errorf("by extension: %v", err)
	}
}

func TestPin(t *testing.T) {
	declaration := actor(t, "well")
	content, err := os.ReadFile(declaration.Command[0])
	check(t, err)
	hash := fmt.Sprintf("%x", sha256.Sum256(content))
	declaration.SHA256 = hash
	if record := distance(t, declare(t, declaration), "mine").Record(); record.SHA256 != hash ||
		record.Version != "1.2" || record.Kind != "distance" {
		t.Errorf("got %+v", record)
	}
	declaration.SHA256 = strings.Repeat("0", 64)
	_, err = declare(t, declaration).Distance(t.Context(), "mine")
	wantError(t, err, "was not started", hash)
}

func TestOptionErrorsNameThePlugin(t *testing.T) {
	p := distance(t, newHost(t, config.Config{}, io.Discard), "line")
	_, err := p.Options(map[string]any{"tabel": "x"})
	wantError(t, err, `distance "line"`, `did you mean "table"?`)
	got, err := p.Options(map[string]any{"table": "t.csv"}, sdk.Option{Name: "extra", Type: sdk.Integer, Default: 2})
	if err != nil || got.String("table") != "t.csv" || got.Int("extra") != 2 {
		t.Errorf("got %v, %v", got, err)
	}
}
