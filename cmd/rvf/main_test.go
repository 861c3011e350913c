package main

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"rvf/framework/pluginhost"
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
		Setup: func(env *testscript.Env) error {
			env.Setenv("REPO", repo)
			return nil
		},
	})
}
