package input

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"rvf/framework/read/table"
	"rvf/framework/read/totals"
	"rvf/framework/sdk"
	"rvf/internal/english"
	"rvf/internal/suggest"
)

// UnclearWeight is the error for a file whose edge weight the user must choose.
type UnclearWeight struct {
	// Choices are the values of the weight option to choose from, beside none.
	Choices []string
	cause   string
}

func (e *UnclearWeight) Error() string {
	return fmt.Sprintf("%s; to use it, set options: {weight: %q} (--option weight=...), or to count rows, weight: none",
		e.cause, e.Choices[0])
}

// edgeWeights returns each edge's value, NaN where it counts 1, or nil where all do.
// guessed says that the values are an unnamed column that nobody asked for.
func (n *Network) edgeWeights(raw *sdk.Network, options sdk.Options) (values []float64, guessed bool, err error) {
	a, err := chooseWeight(raw, options)
	switch {
	case err != nil:
		return nil, false, err
	case a == nil:
		n.notef("weight: each row or edge counts 1")
		return nil, false, nil
	case a.Name == "":
		n.notef("weight: the third column")
	default:
		n.notef("weight: %q", a.Name)
	}
	return a.Values, a.Name == "" && options.String("weight") == "", n.checkWeights(raw, a, options)
}

// dropTotals removes the margins of the matrix that a network of any format was made from.
func dropTotals(raw *sdk.Network, options sdk.Options) {
	chosen := raw.LikelyWeight(options)
	if chosen < 0 {
		return
	}
	if total := totals.InNetwork(raw, raw.Attributes[chosen].Values); total != totals.None {
		totals.Drop(raw, total)
	}
}

// chooseWeight returns the attribute that holds the weights, or nil to count rows.
func chooseWeight(raw *sdk.Network, options sdk.Options) (*sdk.Attribute, error) {
	if i := raw.LikelyWeight(options); i >= 0 {
		return &raw.Attributes[i], checkLetterCase(raw, raw.Attributes[i], options)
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
		return nil, sdk.Errorf(0, "no edge has a value named %q for the weight; %s",
			wanted, suggest.Hint(wanted, append(columns, sdk.NoWeight)))
	}
	var choices []string
	for _, a := range raw.Attributes {
		if couldBeWeight(a) {
			choices = append(choices, a.Name)
		}
	}
	if len(choices) > 0 {
		cause := "no column is named weight, but " + suggest.List(choices, named) + " could be the weight"
		return nil, &UnclearWeight{choices, cause}
	}
	return nil, nil
}

// checkLetterCase refuses to choose between weight and Weight, unless the option spells one exactly.
func checkLetterCase(raw *sdk.Network, chosen sdk.Attribute, options sdk.Options) error {
	if options.String("weight") == chosen.Name && chosen.Name != "" {
		return nil
	}
	same := func(x, y float64) bool { return cmp.Compare(x, y) == 0 } // NaN too
	for _, other := range raw.Attributes {
		rival := other.Name != chosen.Name && strings.EqualFold(other.Name, chosen.Name) && other.Values != nil
		if rival && !slices.EqualFunc(other.Values, chosen.Values, same) {
			cause := fmt.Sprintf("%q and %q have different values, and either could be the weight", chosen.Name,
				other.Name)
			return &UnclearWeight{[]string{chosen.Name, other.Name}, cause}
		}
	}
	return nil
}

// couldBeWeight passes over ids, row numbers, columns that are mostly text, and
// constants, which would weigh all rows alike.
func couldBeWeight(a sdk.Attribute) bool {
	words := strings.FieldsFunc(strings.ToLower(a.Name), func(r rune) bool { return strings.ContainsRune(" _-.:", r) })
	idNames := []string{"", "id", "edgeid", "suid", "key", "index", "row", "rownumber", "unnamed0"}
	if slices.Contains(words, "id") || slices.Contains(idNames, table.Key(a.Name)) {
		return false
	}
	if table.IsQuantity(a.Invalid) {
		return true
	}
	if a.Values == nil {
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

// checkWeights refuses the first bad value, and applies the option negative.
func (n *Network) checkWeights(raw *sdk.Network, a *sdk.Attribute, options sdk.Options) error {
	if a.Invalid != "" {
		return sdk.Errorf(a.InvalidLine, "the weight %.60q is not a finite number; "+
			"correct it, or set the option weight to another column or to none", a.Invalid)
	}
	policy := options.String(negativeOption)
	var missing, negative int
	for i, value := range a.Values {
		switch {
		case math.IsNaN(value):
			missing++
		case math.IsInf(value, 0):
			return badWeight(raw, i, value, "a weight is a finite number, so correct or remove it")
		case value >= 0:
		case policy == "":
			return badWeight(raw, i, value, "a weight cannot be negative, so correct it, or set the option "+
				"negative: drop (--option negative=drop) to leave such edges out, "+
				"or negative: absolute to take their size")
		case policy == "drop":
			a.Values[i] = 0
			negative++
		default:
			a.Values[i] = -value
			negative++
		}
	}
	if policy == "drop" {
		n.tally(negative, "negative weight", "set to 0")
	} else {
		n.tally(negative, "negative weight", "made positive")
	}
	if missing > 0 {
		n.assumef("%s without a weight counted as 1, though others have one; "+
			"give each edge a weight, or set the option weight: none to count them all as 1",
			english.Count(missing, "edge"))
	}
	return nil
}

func badWeight(raw *sdk.Network, edge int, value float64, cure string) error {
	line := 0
	if raw.Lines != nil {
		line = int(raw.Lines[edge])
	}
	from, to := raw.Nodes[raw.From[edge]].ID, raw.Nodes[raw.To[edge]].ID
	return sdk.Errorf(line, "the weight of %.60q to %.60q is %v; %s", from, to, value, cure)
}
