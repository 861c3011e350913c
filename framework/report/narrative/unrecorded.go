package narrative

import (
	"slices"
	"strings"
)

// Lacks reports whether a stored result is older than a column of Data. Such a column is left
// empty, because a count or a mark that was never recorded would read as 0 or false.
func (s *Study) Lacks(column string) bool {
	added := []string{"left_out", "left_out_of_a", "left_out_of_b", "dominated"}
	return strings.HasPrefix(s.Software.Version, "0.1.") && slices.Contains(added, column)
}

// recorded empties the fields that the result lacks.
func (s *Study) recorded(fields []Field[comparison]) []Field[comparison] {
	for i, field := range fields {
		if s.Lacks(field.Key) {
			fields[i] = Words("", func(comparison) string { return "" }).As(field.Key).Explained(field.Explanation)
		}
	}
	return fields
}
