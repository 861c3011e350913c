package main

import "rvf/framework/sdk"

// builtins are linked into rvf, which runs itself again to serve each.
func builtins() []sdk.Plugin {
	return []sdk.Plugin{}
}
