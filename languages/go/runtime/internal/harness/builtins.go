package harness

import (
	"errors"
	"fmt"
	"reflect"
	"unicode/utf8"
)

// Str gives a value's text, by its String method if it has one.
func Str(value any) string {
	if text, found := callFirst(value, "String"); found {
		return fmt.Sprint(text[0].Interface())
	}
	return fmt.Sprint(value)
}

// Len counts the elements of a value.
func Len(value any) int {
	if size, found := callFirst(value, "Len", "Size", "Length"); found {
		return int(size[0].Convert(reflect.TypeOf(0)).Int())
	}
	switch v := reflect.Indirect(reflect.ValueOf(value)); v.Kind() {
	case reflect.String:
		return utf8.RuneCountInString(v.String())
	case reflect.Slice, reflect.Array, reflect.Map:
		return v.Len()
	}
	panic(failure{fmt.Errorf("%T has no method Len", value)})
}

// List gives the elements of a collection, a channel or an iterator, or of a value with such a method All.
func List(value any) []any {
	items := []any{}
	if all, found := callFirst(value, "All"); found {
		value = all[0].Interface()
	}
	switch v := reflect.Indirect(reflect.ValueOf(value)); {
	case v.Kind() == reflect.String:
		for _, r := range v.String() {
			items = append(items, string(r))
		}
	case v.Kind() == reflect.Slice, v.Kind() == reflect.Array:
		for _, item := range elements(v) {
			items = append(items, item.Interface())
		}
	case v.Kind() == reflect.Map:
		for _, key := range v.MapKeys() {
			items = append(items, key.Interface())
		}
	case v.Kind() == reflect.Chan:
		for item, open := v.Recv(); open; item, open = v.Recv() {
			items = append(items, item.Interface())
		}
	case v.Kind() == reflect.Func && v.Type().NumIn() == 1 && v.Type().In(0).Kind() == reflect.Func:
		v.Call([]reflect.Value{reflect.MakeFunc(v.Type().In(0), func(item []reflect.Value) []reflect.Value {
			items = append(items, item[0].Interface())
			return []reflect.Value{reflect.ValueOf(true)}
		})})
	default:
		panic(failure{fmt.Errorf("%T has no method All", value)})
	}
	return items
}

// NextOf receives from a channel, or calls a method Next. A second result that is false marks the end.
func NextOf(value any) any {
	results, found := callFirst(value, "Next")
	if v := reflect.ValueOf(value); !found && v.Kind() == reflect.Chan {
		item, open := v.Recv()
		results = []reflect.Value{item, reflect.ValueOf(open)}
	} else if !found {
		panic(failure{fmt.Errorf("%T is no channel, and has no method Next", value)})
	}
	switch more := results[len(results)-1].Interface(); {
	case len(results) == 1 || more == true:
		return results[0].Interface()
	case more == false:
		panic(failure{errors.New("")})
	default:
		return Only(results[0].Interface(), more)
	}
}

// IsInstance reports whether a value is a T, points to one, or implements it.
func IsInstance[T any](value any) bool {
	_, is := value.(T)
	pointer, _ := value.(*T)
	return is || pointer != nil
}

// callFirst calls the first of some methods that a value has, also if that needs a pointer to it.
func callFirst(value any, names ...string) ([]reflect.Value, bool) {
	v := reflect.ValueOf(value)
	if !v.IsValid() {
		return nil, false
	}
	if v.Kind() != reflect.Pointer {
		v = addressable(v).Addr()
	}
	for _, name := range names {
		if method := v.MethodByName(name); method.IsValid() && method.Type().NumIn() == 0 && method.Type().NumOut() > 0 {
			return method.Call(nil), true
		}
	}
	return nil, false
}
