// Package conclude adds to a result what needs all its comparisons. A single
// run and a merge of shards both end here, and so give the same bytes.
package conclude

import (
	"iter"

	"rvf/framework/host/study"
	"rvf/framework/internal/steps"
	"rvf/framework/result"
	"rvf/framework/sdk"
)

// Result completes a result that holds every comparison of its experiment.
func Result(r *result.Result) {
	r.Normalize()
	refuseIgnoredSweeps(r)
	// Stored shards of another release chose their details by another rule, and keep them all.
	if r.Settings.Details == "auto" && r.Software.Version == sdk.Version {
		trimDetails(r)
	}
	if WantsDifferences(r.Settings) {
		for comparisons := range ByDistance(r.Comparisons) {
			r.Differences = append(r.Differences, steps.Differences(comparisons)...)
		}
	}
	for i := range r.Comparisons {
		r.Comparisons[i].Replicates = nil
	}
	study.Complete(r)
}

// WantsDifferences reports whether an experiment's pairs are few enough to be set against each other.
func WantsDifferences(s result.Settings) bool {
	return len(s.Networks) <= steps.FewNetworks || s.Against != "" || s.Consecutive
}

// ByDistance cuts comparisons, which are ordered by distance, into those of each.
func ByDistance(comparisons []result.Comparison) iter.Seq[[]result.Comparison] {
	return func(yield func([]result.Comparison) bool) {
		start := 0
		for end := 1; end <= len(comparisons); end++ {
			if end < len(comparisons) && comparisons[end].Label == comparisons[start].Label {
				continue
			}
			if !yield(comparisons[start:end]) {
				return
			}
			start = end
		}
	}
}
