package conclude

import (
	"fmt"
	"strings"
	"testing"

	"rvf/framework/result"
)

// swept is a sweep of alpha and beta by a plugin whose inertia is this function of them.
func swept(builtin bool, inertia func(alpha, beta float64) float64) *result.Result {
	r := &result.Result{Plugins: []result.Plugin{{Name: "mine", Kind: "distance", Builtin: builtin}}}
	sweep := result.Sweep{Swept: []string{"alpha", "beta"}}
	for _, alpha := range []float64{1, 2} {
		for _, beta := range []float64{3, 4} {
			options := fmt.Appendf(nil, `{"alpha":%v,"beta":%v}`, alpha, beta)
			m := result.Measure{Plugin: "mine", Label: string(options), Options: options}
			r.Distances = append(r.Distances, result.Distance{Measure: m, Sweep: 1, Swept: sweep.Swept})
			r.Embeddings = append(r.Embeddings, result.Embedding{Measure: m, Inertia: inertia(alpha, beta)})
			sweep.Labels = append(sweep.Labels, m.Label)
		}
	}
	r.Sweeps = []result.Sweep{sweep}
	return r
}

func TestASweepOfAnIgnoredOptionFails(t *testing.T) {
	alphaOnly := func(alpha, _ float64) float64 { return alpha }
	r := swept(false, alphaOnly)
	refuseIgnoredSweeps(r)
	if len(r.Sweeps) != 0 || len(r.Failures) != 1 || !strings.Contains(r.Failures[0].Message, `"beta"`) {
		t.Errorf("sweeps %v, failures %v", r.Sweeps, r.Failures)
	}
	both := func(alpha, beta float64) float64 { return alpha * beta }
	for _, r := range []*result.Result{swept(true, alphaOnly), swept(false, both)} {
		refuseIgnoredSweeps(r)
		if len(r.Sweeps) != 1 || len(r.Failures) != 0 {
			t.Errorf("sweeps %v, failures %v", r.Sweeps, r.Failures)
		}
	}
}
