package harness

import "reflect"

// Slice, Set and Map make collections whose type the compiler infers.
func Slice[T any](items ...T) []T { return items }

func Set[T comparable](items ...T) map[T]struct{} { return Map(items, make([]struct{}, len(items))) }

func Map[K comparable, V any](keys []K, values []V) map[K]V {
	result := map[K]V{}
	for i, key := range keys {
		result[key] = values[i]
	}
	return result
}

// wrap returns a function of the same type, so that calls are still checked by the compiler.
func wrap[F any](function F, around func(arguments []reflect.Value, call func([]reflect.Value) []reflect.Value) []reflect.Value) F {
	inner := reflect.ValueOf(function)
	call := inner.Call
	if inner.Type().IsVariadic() {
		call = inner.CallSlice
	}
	return reflect.MakeFunc(inner.Type(), func(arguments []reflect.Value) []reflect.Value { return around(arguments, call) }).Interface().(F)
}

// With replaces one of a function's arguments by a collection, in the type of that parameter.
func With[F any](function F, index int, collection any) F {
	return wrap(function, func(arguments []reflect.Value, call func([]reflect.Value) []reflect.Value) []reflect.Value {
		arguments[index] = fit(reflect.ValueOf(collection), arguments[index].Type())
		return call(arguments)
	})
}

func fit(value reflect.Value, want reflect.Type) reflect.Value {
	switch {
	case value.Kind() == reflect.Slice && want.Kind() == reflect.Slice:
		result := reflect.MakeSlice(want, value.Len(), value.Len())
		for i := 0; i < value.Len(); i++ {
			result.Index(i).Set(fit(value.Index(i), want.Elem()))
		}
		return result
	case value.Kind() == reflect.Map && want.Kind() == reflect.Map:
		result := reflect.MakeMap(want)
		for entry := value.MapRange(); entry.Next(); {
			result.SetMapIndex(fit(entry.Key(), want.Key()), fit(entry.Value(), want.Elem()))
		}
		return result
	}
	return value.Convert(want)
}
