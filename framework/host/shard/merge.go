package shard

import (
	"context"
	"slices"

	"rvf/framework/host/conclude"
	"rvf/framework/host/config"
	"rvf/framework/result"
)

// Merge joins an experiment's shards into the result of a single run, and
// returns the reports that its configuration asks for. A path is a shard's
// folder, its result.json, or a folder that holds shard-I-of-N folders.
func Merge(ctx context.Context, paths []string) (*result.Result, []config.Report, error) {
	parts, err := load(ctx, paths)
	if err != nil {
		return nil, nil, err
	}
	if err := checkAlike(parts); err != nil {
		return nil, nil, err
	}
	slices.SortStableFunc(parts, func(p, q part) int { return p.Shard.Index - q.Shard.Index })
	if err := checkComplete(parts); err != nil {
		return nil, nil, err
	}
	var reports []config.Report
	for _, report := range parts[0].Shard.Reports {
		reports = append(reports, config.Report(report))
	}
	r := join(parts)
	conclude.Result(r)
	return r, reports, nil
}

// WithReports returns the shard with the reports that its merge is to write.
func WithReports(s result.Shard, reports []config.Report) *result.Shard {
	s.Reports = make([]result.Report, len(reports))
	for i, report := range reports {
		s.Reports[i] = result.Report(report)
	}
	return &s
}

// join puts the shards' lists end to end, repeats included.
func join(parts []part) *result.Result {
	r := *parts[0].Result
	r.Shard = nil
	r.Plugins = gather(parts, func(p part) []result.Plugin { return p.Plugins })
	r.Networks = gather(parts, func(p part) []result.Network { return p.Networks })
	r.Agreements = gather(parts, func(p part) []result.Agreement { return p.Agreements })
	r.Skipped = gather(parts, func(p part) []result.Notice { return p.Skipped })
	r.Warnings = gather(parts, func(p part) []result.Notice { return p.Warnings })
	r.Failures = gather(parts, func(p part) []result.Notice { return p.Failures })
	r.Embeddings = gather(parts, func(p part) []result.Embedding { return p.Embeddings })
	r.Comparisons = gather(parts, func(p part) []result.Comparison { return p.Comparisons })
	return &r
}

func gather[T any](parts []part, list func(part) []T) []T {
	lists := make([][]T, len(parts))
	for i, p := range parts {
		lists[i] = list(p)
	}
	return slices.Concat(lists...)
}
