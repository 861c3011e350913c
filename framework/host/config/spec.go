package config

import (
	"fmt"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// exactIntegers bounds the whole numbers that a float64 holds exactly.
const exactIntegers = 1 << 53

// parseValue types an unquoted word: a truth value, a decimal number, or else
// text. What a number would alter (007, 0x1F, a long id) stays text.
func parseValue(word string) any {
	if lower := strings.ToLower(word); lower == "true" || lower == "false" {
		return lower == "true"
	}
	digits := strings.TrimLeft(word, "+-")
	padded := len(digits) > 1 && digits[0] == '0' && digits[1] >= '0' && digits[1] <= '9'
	number, err := strconv.ParseFloat(word, 64)
	if err != nil || padded || strings.Trim(digits, "0123456789.eE+-") != "" {
		return word
	}
	isLongInteger := !strings.ContainsAny(digits, ".eE") && math.Abs(number) >= exactIntegers
	if isLongInteger && strconv.FormatFloat(number, 'f', -1, 64) != word {
		return word
	}
	return number
}

// ParseOptions reads settings written as NAME=VALUE. A value in double quotes is text.
func ParseOptions(settings []string) (map[string]any, error) {
	if len(settings) == 0 {
		return nil, nil
	}
	options := map[string]any{}
	for _, setting := range settings {
		name, value, ok := strings.Cut(setting, "=")
		name, value = strings.TrimSpace(name), strings.TrimSpace(value)
		if !ok || name == "" || value == "" {
			return nil, fmt.Errorf("%q is not NAME=VALUE, such as t=0.5", setting)
		}
		if _, twice := options[name]; twice {
			return nil, fmt.Errorf("the option %q is given twice; keep one", name)
		}
		if text, err := strconv.Unquote(value); err == nil && value[0] == '"' {
			options[name] = text
		} else {
			options[name] = parseValue(value)
		}
	}
	return options, nil
}

// cutSpec separates a name or a path from the settings after its colon. The colon of C:\ is part of the path.
func cutSpec(spec string) (name, settings string) {
	volume := filepath.VolumeName(spec)
	name, settings, _ = strings.Cut(spec[len(volume):], ":")
	return volume + name, settings
}

// ParseReport reads NAME or NAME:OPTION=VALUE,OPTION=VALUE.
func ParseReport(spec string) (Report, error) {
	name, settings := cutSpec(spec)
	name = strings.TrimSpace(name)
	if name == "" || strings.ContainsAny(name, "=, ") && !IsProgram(name) {
		return Report{}, fmt.Errorf("%q is not one NAME or NAME:OPTION=VALUE, such as diffusive:t=5", spec)
	}
	options, err := ParseOptions(strings.FieldsFunc(settings, func(r rune) bool { return r == ',' }))
	return Report{Plugin: name, Options: options}, err
}

// ParseDistance reads "commute" or "diffusive:t=5,normalize=false". The option
// "correction" is the host's.
func ParseDistance(spec string) (Distance, error) {
	r, err := ParseReport(spec)
	if err != nil {
		return Distance{}, err
	}
	d := Distance{Plugin: r.Plugin, Options: r.Options}
	if correction, ok := d.Options["correction"]; ok {
		d.Correction = fmt.Sprint(correction)
		delete(d.Options, "correction")
	}
	return d, d.validate("")
}

// ParseMemory reads a size with its unit, such as 8GB or 512MiB, as bytes.
func ParseMemory(text string) (int64, error) {
	size, err := humanize.ParseBytes(strings.TrimSpace(text))
	// The library drops commas, which would make 15GB of 1,5GB.
	if err != nil || size < 1e6 || size > math.MaxInt64 || strings.Contains(text, ",") {
		return 0, fmt.Errorf("%q is not a size of at least 1MB with its unit, such as 1.5GB or 512MiB", text)
	}
	return int64(size), nil
}

func parseTimeout(text string) (time.Duration, error) {
	timeout, err := time.ParseDuration(strings.ReplaceAll(text, " ", ""))
	if err != nil || timeout <= 0 {
		return 0, fmt.Errorf("%q is not a time with its unit, such as 30s, 5m or 2h", text)
	}
	return timeout, nil
}
