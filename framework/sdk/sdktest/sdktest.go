// Package sdktest gives a plugin's Go tests the checks of `rvf plugin check`.
package sdktest

import (
	"context"
	"errors"
	"maps"
	"testing"

	"rvf/framework/internal/options"
	"rvf/framework/linalg"
	"rvf/framework/sdk"
	"rvf/internal/plugincheck"
)

// CheckDistance fails the test unless the distance gives valid, repeatable
// matrices that do not depend on the nodes' order, on networks from 2 to 1,000
// nodes (30 under -short). Given holds its options, and may hold a "correction".
func CheckDistance(t testing.TB, distance sdk.Distance, given sdk.Options) {
	t.Helper()
	linalg.Install()
	correction := given.String("correction")
	given = maps.Clone(given)
	delete(given, "correction")
	resolved, err := options.Resolve(distance.Info().Options, given)
	if err != nil {
		t.Fatal(err)
	}
	subject := plugincheck.Distance{Needs: distance.Info().Needs, Correction: correction}
	subject.Extract = func(ctx context.Context, g *sdk.Graph) (sdk.Geometry, error) {
		geometry, err := distance.Extract(ctx, g, resolved)
		if err == nil && geometry.Matrix == nil {
			err = errors.New("it returned a Geometry without a Matrix")
		}
		return geometry, err
	}
	largest := plugincheck.DefaultNodes
	if testing.Short() {
		largest = 0
	}
	for outcome := range subject.Check(t.Context(), largest) {
		switch outcome.Verdict {
		case plugincheck.Failed:
			t.Errorf("%s: %s", outcome.Case, outcome.Detail)
		case plugincheck.Caution:
			t.Logf("%s: %s", outcome.Case, outcome.Detail)
		}
	}
}
