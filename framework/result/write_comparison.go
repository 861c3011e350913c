package result

import (
	"encoding/json"
	"strconv"
	"strings"
)

// appendComparison writes what json.Marshal would, three times as fast: in a
// corpus, reflection took longer than the comparisons themselves.
func appendComparison(b []byte, c *Comparison) ([]byte, error) {
	if c.Detail != nil || c.Undefined != "" || c.Options == nil {
		return appendMarshalled(b, c)
	}
	text := func(key, value string) { b = appendString(append(b, key...), value) }
	count := func(key string, value int) { b = strconv.AppendInt(append(b, key...), int64(value), 10) }
	number := func(key string, value Number) { b = value.appendJSON(append(b, key...)) }
	text(`{"a":`, c.A)
	text(`,"b":`, c.B)
	text(`,"distance":`, c.Plugin)
	b = append(append(b, `,"options":`...), c.Options...)
	text(`,"label":`, c.Label)
	count(`,"shared":`, c.Shared)
	count(`,"only_a":`, c.OnlyA)
	count(`,"only_b":`, c.OnlyB)
	number(`,"rv":`, c.RV)
	number(`,"dissimilarity":`, c.Dissimilarity)
	number(`,"rv_cast_only":`, c.RVCastOnly)
	number(`,"z":`, c.Z)
	number(`,"rv_h":`, c.RVH)
	number(`,"gamma_a":`, c.GammaA)
	number(`,"gamma_b":`, c.GammaB)
	number(`,"epsilon":`, c.Epsilon)
	number(`,"delta_a":`, c.DeltaA)
	number(`,"delta_b":`, c.DeltaB)
	number(`,"terms":{"adjusted":`, c.Terms.Adjusted)
	number(`,"weights":`, c.Terms.Weights)
	number(`,"dispersion_a":`, c.Terms.DispersionA)
	number(`,"dispersion_b":`, c.Terms.DispersionB)
	number(`,"centroid":`, c.Terms.Centroid)
	number(`},"relational":{"r":`, c.Relational.R)
	number(`,"p":`, c.Relational.P)
	number(`,"p_adjusted":`, c.Relational.PAdjusted)
	if c.Relational.Permutations != 0 {
		count(`,"permutations":`, c.Relational.Permutations)
	}
	return append(b, "}}"...), nil
}

func appendString(b []byte, s string) []byte {
	if strings.ContainsFunc(s, func(r rune) bool {
		return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '<' || r == '>' || r == '&'
	}) {
		quoted, _ := json.Marshal(s) // a string always encodes
		return append(b, quoted...)
	}
	return append(append(append(b, '"'), s...), '"')
}
