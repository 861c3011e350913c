package input

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"rvf/framework/read/table"
	"rvf/framework/sdk"
	"rvf/internal/suggest"
)

// UnclearWeight is the error for a file whose edge weight the user must choose.
type UnclearWeight struct {
	// Choices are the values of the weight option to choose from, beside none.
	Choices []string
	cause   string
}

func (e *UnclearWeight) Error() string {
	return fmt.Sprintf("%s; to use it, set options: {weight: %q} (--option weight=...), or to count rows, weight: none", e.cause, e.Choices[0])
}

// chooseWeight returns the attribute that holds the weights, or nil to count rows.
func chooseWeight(raw *sdk.Network, options sdk.Options) (*sdk.Attribute, error) {
	if i := raw.LikelyWeight(options); i >= 0 {
		return &raw.Attributes[i], nil
	}
	wanted := options.String("weight")
	if strings.EqualFold(wanted, sdk.NoWeight) {
		return nil, nil
	}
	if wanted != "" {
		var columns []string
		for _, a := range raw.Attributes {
			if a.Values != nil {
				columns = append(columns, cmp.Or(a.Name, sdk.ThirdColumn))
			}
		}
		return nil, sdk.Errorf(0, "no edge has a value named %q for the weight; %s", wanted, suggest.Hint(wanted, append(columns, sdk.NoWeight)))
	}
	var choices []string
	for _, a := range raw.Attributes {
		if couldBeWeight(a) {
			choices = append(choices, a.Name)
		}
	}
	if len(choices) > 0 {
		return nil, &UnclearWeight{choices, "no column is named weight, but " + suggest.List(choices, named) + " could be the weight"}
	}
	return nil, nil
}

// couldBeWeight passes over ids, row numbers, columns that are mostly text, and
// constants, which would weigh all rows alike.
func couldBeWeight(a sdk.Attribute) bool {
	words := strings.FieldsFunc(strings.ToLower(a.Name), func(r rune) bool { return strings.ContainsRune(" _-.:", r) })
	idNames := []string{"", "id", "edgeid", "suid", "key", "index", "row", "rownumber", "unnamed0"}
	if a.Values == nil || slices.Contains(words, "id") || slices.Contains(idNames, table.Key(a.Name)) {
		return false
	}
	numbers, constant := 0, true
	for _, value := range a.Values {
		if !math.IsNaN(value) {
			numbers++
		}
		constant = constant && value == a.Values[0]
	}
	return !constant && (a.Invalid == "" || 2*numbers > len(a.Values)) && !numbersRows(a.Values)
}

// numbersRows recognises 0, 1, … and 1, 2, …; out of order too, where there are
// too many for weights to do that by chance.
func numbersRows(values []float64) bool {
	if len(values) >= 20 {
		values = slices.Sorted(slices.Values(values))
	}
	for i, value := range values {
		if value != values[0]+float64(i) {
			return false
		}
	}
	return len(values) >= 5 && (values[0] == 0 || values[0] == 1)
}

// checkWeights refuses the first bad value, and counts the missing ones.
func checkWeights(raw *sdk.Network, a *sdk.Attribute) (missing int, err error) {
	if a.Invalid != "" {
		return 0, sdk.Errorf(a.InvalidLine, "the weight %.60q is not a finite number; correct it, or set the option weight to another column or to none", a.Invalid)
	}
	for i, value := range a.Values {
		if value < 0 || value > math.MaxFloat64 {
			line := 0
			if raw.Lines != nil {
				line = int(raw.Lines[i])
			}
			return 0, sdk.Errorf(line, "the weight of %.60q to %.60q is %v; a weight is a finite number, 0 or more, so correct or remove it",
				raw.Nodes[raw.From[i]].ID, raw.Nodes[raw.To[i]].ID, value)
		}
		if math.IsNaN(value) {
			missing++
		}
	}
	return missing, nil
}

// repeatsPairs tells a list of events from a list of weighted edges. It counts
// ordered pairs, since a weighted list may give each edge both ways.
func repeatsPairs(raw *sdk.Network) (repeats int, many bool) {
	pairs := make([]int64, len(raw.From))
	for i, from := range raw.From {
		pairs[i] = int64(from)<<32 | int64(raw.To[i])
	}
	slices.Sort(pairs)
	repeats = len(pairs) - len(slices.Compact(pairs))
	return repeats, repeats >= 3 && 5*repeats > len(pairs)
}
