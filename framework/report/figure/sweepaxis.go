package figure

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"

	"rvf/framework/report/narrative"
)

// sweep is the series of one sweep, in the order of their positions on the x axis.
type sweep struct {
	series    []narrative.Series
	x         axis
	positions []float64
}

func (s sweep) plugin() string { return s.series[0].Plugin }

// setting is the swept options' values in one series. Its number is NaN unless that is a single number.
type setting struct {
	series narrative.Series
	label  string
	number float64
}

func settingOf(series narrative.Series) setting {
	var options map[string]any
	_ = json.Unmarshal(series.Options, &options) // they were read as JSON
	s := setting{series: series, number: math.NaN()}
	var values []string
	for _, name := range series.Swept {
		values = append(values, fmt.Sprint(options[name]))
		if number, ok := options[name].(float64); ok && len(series.Swept) == 1 {
			s.number = number
		}
	}
	s.label = strings.Join(values, ", ")
	return s
}

// newSweep places each series at its swept number, on a logarithmic scale if
// that spans a wide range. Other settings are evenly spaced, in their order.
func newSweep(series []narrative.Series) sweep {
	var settings []setting
	for _, one := range series {
		settings = append(settings, settingOf(one))
	}
	numeric := !slices.ContainsFunc(settings, func(s setting) bool { return math.IsNaN(s.number) })
	if numeric {
		slices.SortStableFunc(settings, func(a, b setting) int { return cmp.Compare(a.number, b.number) })
	}
	lowest, highest := settings[0].number, settings[len(settings)-1].number
	logarithmic := numeric && lowest > 0 && highest >= 15*lowest

	s := sweep{x: axis{label: strings.Join(series[0].Swept, ", "), ticks: plot.ConstantTicks{}, slant: !numeric}}
	for i, setting := range settings {
		position := float64(i)
		if logarithmic {
			position = math.Log10(setting.number)
		} else if numeric {
			position = setting.number
		}
		s.series, s.positions = append(s.series, setting.series), append(s.positions, position)
	}
	covered := noSpan().with(s.positions...)
	s.x.span = covered.resized(1.1 * cmp.Or(covered.size(), 1))
	lastTick := math.Inf(-1)
	for i, position := range s.positions {
		if position-lastTick > s.x.size()/14 {
			s.x.ticks = append(s.x.ticks, plot.Tick{Value: position, Label: narrative.Shorten(settings[i].label, 20)})
			lastTick = position
		}
	}
	if logarithmic {
		s.x.label += " (logarithmic scale)"
	}
	return s
}
