package sdk

// OptionType is the type of an option's value.
type OptionType string

// The types of options, with the Options method that reads each.
const (
	Number  OptionType = "number"  // Float
	Integer OptionType = "integer" // Int
	Boolean OptionType = "boolean" // Bool
	Text    OptionType = "text"    // String
	// File is read by String. The host resolves the path against the
	// configuration's folder and records the file's hash.
	File OptionType = "file"
)

// Option declares one setting of a plugin.
type Option struct {
	Name string     `json:"name"`
	Type OptionType `json:"type"`
	Help string     `json:"help"`
	// Default is the value where the user gives none; nil leaves the option unset.
	Default  any  `json:"default,omitempty"`
	Required bool `json:"required,omitempty"`
	// Positive restricts a Number or an Integer to values above zero.
	Positive bool `json:"positive,omitempty"`
	// Fraction restricts a Number to values from 0 to less than 1.
	Fraction bool `json:"fraction,omitempty"`
	// Choices restricts a Text.
	Choices []string `json:"choices,omitempty"`
}

// Options holds validated values, defaults included, as JSON would: a number is
// a float64. Reading an unset option gives the zero value.
type Options map[string]any

// Float returns a Number option.
func (o Options) Float(name string) float64 { return option[float64](o, name) }

// Int returns an Integer option.
func (o Options) Int(name string) int { return int(o.Float(name)) }

// Bool returns a Boolean option.
func (o Options) Bool(name string) bool { return option[bool](o, name) }

// String returns a Text or File option.
func (o Options) String(name string) string { return option[string](o, name) }

func option[T any](o Options, name string) T {
	value, _ := o[name].(T)
	return value
}
