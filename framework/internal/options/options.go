// Package options checks the values that users give against a plugin's declarations.
package options

import (
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"rvf/framework/sdk"
	"rvf/internal/suggest"
)

// Resolve validates given and adds the defaults. Of two declarations of one
// name, the first holds.
func Resolve(declared []sdk.Option, given map[string]any) (sdk.Options, error) {
	var names []string
	for _, option := range declared {
		if !slices.Contains(names, option.Name) {
			names = append(names, option.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if len(names) == 0 {
			return nil, fmt.Errorf("unknown option %q: it takes no options", name)
		}
		if !slices.Contains(names, name) {
			return nil, fmt.Errorf("unknown option %q: %s", name, suggest.Hint(name, names))
		}
	}
	resolved := sdk.Options{}
	for _, name := range names {
		option := declared[slices.IndexFunc(declared, func(o sdk.Option) bool { return o.Name == name })]
		value := given[name]
		if value == nil {
			value = option.Default
		}
		if value == nil {
			if option.Required {
				return nil, fmt.Errorf("option %q is required (%s); add it under options", name, option.Help)
			}
			continue
		}
		checked, err := check(option, value)
		if err != nil {
			return nil, fmt.Errorf("option %q %w", name, err)
		}
		resolved[name] = checked
	}
	return resolved, nil
}

// Any accepts every option that JSON can hold, for a script, which declares none.
func Any(given map[string]any) (sdk.Options, error) {
	resolved := sdk.Options{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		value, err := throughJSON(given[name])
		if err != nil {
			return nil, fmt.Errorf("option %q %w", name, err)
		}
		resolved[name] = value
	}
	return resolved, nil
}

func throughJSON(value any) (decoded any, err error) {
	encoded, err := json.Marshal(value)
	if err != nil {
		return nil, fmt.Errorf("cannot be %v: give a finite number, a text, true or false", value)
	}
	return decoded, json.Unmarshal(encoded, &decoded)
}

func check(option sdk.Option, given any) (any, error) {
	value, err := throughJSON(given)
	if err != nil {
		return nil, err
	}
	shown, _ := json.Marshal(value)
	switch option.Type {
	case sdk.Number, sdk.Integer:
		number, ok := value.(float64)
		switch {
		case !ok:
			return nil, fmt.Errorf("must be a number, not %s", shown)
		case option.Type == sdk.Integer && (number != math.Trunc(number) || math.Abs(number) > 1<<53):
			return nil, fmt.Errorf("must be a whole number of at most 15 digits, not %s", shown)
		case option.Positive && number <= 0:
			return nil, fmt.Errorf("must be positive, not %s", shown)
		case option.Fraction && (number < 0 || number >= 1):
			return nil, fmt.Errorf("must be at least 0 and less than 1, not %s", shown)
		}
	case sdk.Boolean:
		truth, ok := Truth(fmt.Sprint(value))
		if !ok {
			return nil, fmt.Errorf("must be true or false, not %s", shown)
		}
		return truth, nil
	case sdk.Text, sdk.File:
		text, ok := asText(value)
		if !ok {
			return nil, fmt.Errorf("must be a text, not %s; put it in quotes", shown)
		}
		return choose(option.Choices, text)
	default:
		return nil, fmt.Errorf("is declared with the unknown type %q; tell the plugin's author", option.Type)
	}
	return value, nil
}

// asText also takes a whole number, as the sheet 2019. Any other number may have lost digits, as 1.10 does.
func asText(value any) (string, bool) {
	if number, ok := value.(float64); ok && number == math.Trunc(number) && math.Abs(number) < 1<<53 {
		return strconv.FormatFloat(number, 'f', 0, 64), true
	}
	text, ok := value.(string)
	return text, ok
}

// Truth reads the words that YAML's users write for true and false.
func Truth(word string) (truth, ok bool) {
	switch strings.ToLower(word) {
	case "true", "yes", "on":
		return true, true
	case "false", "no", "off":
		return false, true
	}
	return false, false
}

func choose(choices []string, text string) (string, error) {
	if len(choices) == 0 || slices.Contains(choices, text) {
		return text, nil
	}
	if i := slices.IndexFunc(choices, func(choice string) bool { return strings.EqualFold(choice, text) }); i >= 0 {
		return choices[i], nil
	}
	return "", fmt.Errorf("cannot be %q: %s", text, suggest.Hint(text, choices))
}
