package main

import (
	"fmt"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"rvf/framework/host/pluginhost"
)

func TestMain(m *testing.M) {
	pluginhost.ServeBuiltin(builtins())
	testscript.Main(m, map[string]func(){"rvf": main})
}

// TestScripts runs the commands as a user would. $REPO is the checkout.
func TestScripts(t *testing.T) {
	repo, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Condition: func(name string) (bool, error) {
			if name != "race" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			build, _ := debug.ReadBuildInfo()
			return slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}), nil
		},
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", repo)
			return nil
		},
	})
}
