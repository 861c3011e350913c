package main

import (
	"testing"

	"rvf/framework/sdk"
	"rvf/framework/sdk/sdktest"
)

func TestBuiltinDistancesPassTheChecks(t *testing.T) {
	t.Parallel()
	checked := 0
	for _, p := range builtins() {
		if distance, ok := p.(sdk.Distance); ok {
			checked++
			t.Run(p.Info().Name, func(t *testing.T) {
				var options sdk.Options
				if p.Info().Name == "shortest-path" {
					options = sdk.Options{"correction": "lingoes"}
				}
				sdktest.CheckDistance(t, distance, options)
			})
		}
	}
	if checked < 4 {
		t.Errorf("only %d distances are built in", checked)
	}
}
