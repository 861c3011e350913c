package options

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"rvf/framework/sdk"
)

func declared() []sdk.Option {
	return []sdk.Option{
		{Name: "t", Type: sdk.Number, Default: 5, Positive: true},
		{Name: "Steps", Type: sdk.Integer},
		{Name: "exact", Type: sdk.Boolean, Default: false},
		{Name: "unit", Type: sdk.Text, Choices: []string{"lines", "words"}},
		{Name: "cast", Type: sdk.File, Required: true},
		{Name: "t", Type: sdk.Text},
	}
}

func TestResolve(t *testing.T) {
	got, err := Resolve(declared(), map[string]any{"Steps": int64(3), "unit": "Words", "cast": "007", "t": nil})
	want := sdk.Options{"t": 5.0, "Steps": 3.0, "exact": false, "unit": "words", "cast": "007"}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestWrongValues(t *testing.T) {
	for _, c := range []struct {
		name  string
		value any
		words string
	}{
		{"t", 0, "must be positive"}, {"t", "5", `must be a number, not "5"`}, {"t", math.NaN(), "finite"},
		{"t", []any{1, 2}, "must be a number"},
		{"Steps", 2.7, "whole number"}, {"Steps", 1e30, "whole number"}, {"steps", 1, `did you mean "Steps"?`},
		{"exact", "maybe", "true or false"}, {"unit", "line", `did you mean "lines"?`},
		{"cast", 1.1, "in quotes"}, {"cast", nil, "required"},
	} {
		given := map[string]any{"cast": "c.csv"}
		given[c.name] = c.value
		if _, err := Resolve(declared(), given); err == nil || !strings.Contains(err.Error(), c.words) ||
			!strings.Contains(err.Error(), c.name) {
			t.Errorf("%s = %v: got %v, want %q", c.name, c.value, err, c.words)
		}
	}
}

func TestAWholeNumberServesAsText(t *testing.T) {
	if got, err := Resolve(declared(), map[string]any{"cast": 2019}); err != nil || got["cast"] != "2019" {
		t.Errorf("got %v, %v", got, err)
	}
}
