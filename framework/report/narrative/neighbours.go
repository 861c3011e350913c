package narrative

import (
	"fmt"
	"slices"

	"rvf/framework/result"
)

// Neighbours tabulates each version's nearest versions. It has no rows unless all pairs were compared.
func (s *Study) Neighbours(series Series) Table {
	corpus := series.Corpus
	if corpus == nil {
		return Table{}
	}
	versions := make([]int, min(mostRows, len(corpus.Neighbours)))
	for i := range versions {
		versions[i] = i
	}
	fields := []Field[int]{VersionNames(s, "version", func(i int) string { return corpus.Networks[i] })}
	for rank, title := range []string{"nearest", "second", "third"} {
		if slices.ContainsFunc(corpus.Neighbours, func(near []result.Neighbour) bool { return len(near) <= rank }) {
			break
		}
		fields = append(fields, Words(title, func(i int) string {
			near := corpus.Neighbours[i][rank]
			return fmt.Sprintf("%s (%s)", s.Name(near.Network), Decimal(result.Number(near.RV)))
		}))
	}
	caption := "Each version's nearest versions under " + s.DistancePhrase(series.Label) + ", with their RV."
	return Tabulate(versions, fields...).Titled("neighbours", "Nearest neighbours", caption)
}
