package iocsv

import (
	"math"

	"rvf/framework/read/builder"
	"rvf/framework/sdk"
)

// checkWeights judges the one column that the host will take.
func (e *edgeList) checkWeights() error {
	n := &e.network
	if chosen := n.LikelyWeight(e.options); chosen >= 0 {
		if err := e.checkNumbers(chosen); err != nil {
			return err
		}
		if err := e.fillBlanks(n.Attributes[chosen]); err != nil {
			return err
		}
	} else if column := e.Header.Column(sdk.WeightNames()...); column >= 0 && e.options.String("weight") == "" {
		if !e.hasOtherUse(column) {
			n.Assumef("the column %s is empty, so each row counts 1; fill it in, or set the option weight: none",
				quote(e.Header.Cells[column]))
		}
	}
	if !e.declared && e.parts == nil {
		builder.NoteBothWays(n, e.options)
	}
	return nil
}

// checkNumbers refuses numbers such as 1,234.
func (e *edgeList) checkNumbers(attribute int) error {
	if e.dictionaries {
		return nil
	}
	numbers := e.values[attribute]
	if numbers.DecimalComma() {
		e.network.Notef("decimal mark: comma")
	}
	if numbers.Durations && e.options.String("weight") == "" {
		e.network.Assumef("weights such as 1:30 are read as durations, in seconds; " +
			"if they are times of day, set the option weight: none")
	}
	return numbers.Doubt(decimalCure)
}

func (e *edgeList) fillBlanks(weight sdk.Attribute) error {
	if weight.Invalid != "" {
		return nil // the host refuses it
	}
	blanks := 0
	for i, value := range weight.Values {
		if !math.IsNaN(value) {
			continue
		}
		if e.options[blankWeightOption] == nil {
			if e.isLoop(i) { // the diagonal of a matrix that was made a list
				weight.Values[i] = 0
				continue
			}
			return sdk.Errorf(int(e.network.Lines[i]), "the weight is blank or missing (NA, NaN); fill it in, or "+
				"give such rows a value with the option blank_weight: 1 (--option blank_weight=1); 0 leaves them out")
		}
		weight.Values[i] = e.options.Float(blankWeightOption)
		blanks++
	}
	if blanks > 0 {
		e.network.Notef("blank weights set to %v: %d", e.options.Float(blankWeightOption), blanks)
	}
	return nil
}
