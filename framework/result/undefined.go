package result

import "reflect"

// Undefined returns a T, such as a Comparison, in which every Number and Interval is undefined.
func Undefined[T any]() T {
	var value T
	undefine(reflect.ValueOf(&value).Elem())
	return value
}

// undefine leaves pointers and lists alone.
func undefine(v reflect.Value) {
	switch {
	case v.Type() == reflect.TypeFor[Number]():
		v.SetFloat(float64(None()))
	case v.Kind() == reflect.Array:
		for i := range v.Len() {
			undefine(v.Index(i))
		}
	case v.Kind() == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); field.CanSet() {
				undefine(field)
			}
		}
	}
}
