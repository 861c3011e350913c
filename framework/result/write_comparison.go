package result

import (
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
)

// appendComparison writes what json.Marshal would, three times as fast. In a
// corpus, the general encoder took longer than the comparisons themselves.
func appendComparison(b []byte, c *Comparison) ([]byte, error) {
	return appendObject(b, reflect.ValueOf(c).Elem(), comparisonFields)
}

var comparisonFields = fieldsOf(reflect.TypeFor[Comparison]())

// field is one key of a JSON object.
type field struct {
	index     []int
	key       string // in quotes, with its colon
	omitEmpty bool
	fields    []field // of a struct
}

func fieldsOf(object reflect.Type) (fields []field) {
	for _, declared := range reflect.VisibleFields(object) {
		if declared.Anonymous {
			continue
		}
		name, option, _ := strings.Cut(declared.Tag.Get("json"), ",")
		f := field{index: declared.Index, key: `"` + name + `":`, omitEmpty: option == "omitempty"}
		if declared.Type.Kind() == reflect.Struct {
			f.fields = fieldsOf(declared.Type)
		}
		fields = append(fields, f)
	}
	return fields
}

func appendObject(b []byte, object reflect.Value, fields []field) (_ []byte, err error) {
	separator := byte('{')
	for i := range fields {
		f := &fields[i]
		value := object.FieldByIndex(f.index)
		if f.omitEmpty && isEmpty(value) {
			continue
		}
		b = append(append(b, separator), f.key...)
		separator = ','
		if b, err = appendValue(b, value, f.fields); err != nil {
			return b, err
		}
	}
	return append(b, '}'), nil
}

func appendValue(b []byte, value reflect.Value, fields []field) ([]byte, error) {
	switch value.Kind() {
	case reflect.Float64:
		return Number(value.Float()).appendJSON(b), nil
	case reflect.Int:
		return strconv.AppendInt(b, value.Int(), 10), nil
	case reflect.String:
		return appendString(b, value.String()), nil
	case reflect.Struct:
		return appendObject(b, value, fields)
	}
	switch target := value.Addr().Interface().(type) {
	case *Interval:
		return target.appendJSON(b), nil
	case *json.RawMessage:
		if *target != nil {
			return append(b, *target...), nil
		}
	}
	text, err := json.Marshal(value.Interface())
	return append(b, text...), err
}

func appendString(b []byte, s string) []byte {
	if strings.ContainsFunc(s, needsEscape) {
		quoted, _ := json.Marshal(s) // a string always encodes
		return append(b, quoted...)
	}
	return append(append(append(b, '"'), s...), '"')
}

func needsEscape(r rune) bool {
	return r < ' ' || r > '~' || r == '"' || r == '\\' || r == '<' || r == '>' || r == '&'
}

func isEmpty(value reflect.Value) bool {
	return value.IsZero() || value.Kind() == reflect.Slice && value.Len() == 0
}
