//go:build unix

package pluginhost_test

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"rvf/framework/host/config"
	"rvf/framework/host/pluginhost"
	"rvf/framework/sdk"
	"rvf/internal/childtest"
)

func TestGrandchildHoldsThePipes(t *testing.T) {
	t.Parallel()
	for _, action := range []string{"grandchild", "grandchild-exit"} {
		host := declare(t, actor(t, "well"))
		_, err := distance(t, host, "mine").Extract(t.Context(), path(2), sdk.Options{"do": action})
		wantError(t, err, `plugin "mine"`, "left ")
		host.Close()
		childtest.WantGone(t, regexp.MustCompile(`left (\d+)`).FindStringSubmatch(err.Error())[1])
	}
}

func TestFoldersArePrivateAndRemoved(t *testing.T) {
	for _, name := range []string{"t", strings.Repeat("long", 40), "a|b é"} {
		temp := filepath.Join(t.TempDir(), name)
		check(t, os.Mkdir(temp, 0o777))
		host := newHost(t, config.Config{}, io.Discard)
		t.Run("", func(t *testing.T) {
			t.Setenv("TMPDIR", temp)
			told := tell(t, distance(t, host, "line"))
			if filepath.Dir(told[1]) != temp {
				t.Errorf("the plugin's files are in %s", told[1])
			}
			for _, folder := range told[1:3] {
				if stat, err := os.Stat(folder); err != nil || stat.Mode().Perm() != 0o700 {
					t.Errorf("%s is not private: %v, %v", folder, stat, err)
				}
			}
			host.Close()
			childtest.WantGone(t, told[0])
			for _, folder := range []string{told[1], filepath.Dir(told[2])} {
				if _, err := os.Stat(folder); err == nil {
					t.Errorf("%s is left", folder)
				}
			}
		})
	}
}

func TestMissingTemporaryFolder(t *testing.T) {
	p := distance(t, newHost(t, config.Config{}, io.Discard), "line")
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "none"))
	_, err := p.Extract(t.Context(), path(2), nil)
	wantError(t, err, `plugin "line"`, "set TMPDIR")
}

func TestDismissEndsAnExternalDistance(t *testing.T) {
	t.Parallel()
	host := declare(t, actor(t, "well"))
	pid := tell(t, distance(t, host, "mine"))[0]
	host.Dismiss(pluginhost.Distance)
	childtest.WantGone(t, pid)
}

func TestBuiltinReportersReadAResultOnce(t *testing.T) {
	t.Parallel()
	stored := filepath.Join(t.TempDir(), "result.json")
	check(t, os.WriteFile(stored, []byte(`{"format": 1, "software": {"version": "v"}}`), 0o600))
	p, err := newHost(t, config.Config{}, io.Discard).Reporter(t.Context(), "test")
	check(t, err)
	for range 2 {
		written := &file{}
		create := func(string) (io.WriteCloser, error) { return written, nil }
		check(t, p.ReportFile(t.Context(), stored, sdk.Options{"names": "a", "copies": 2}, create))
		if written.String() != "vv" {
			t.Errorf("the report holds %q", written)
		}
		check(t, os.RemoveAll(stored))
	}
}
