package harness

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
)

// As converts a result of Operate.
func As[T any](value any) T {
	if exact, ok := value.(T); ok {
		return exact
	}
	wanted := reflect.TypeFor[T]()
	if n := integerOf(value); n != nil && wanted == reflect.TypeOf(n) {
		return any(n).(T)
	}
	if v := reflect.ValueOf(value); v.IsValid() && v.CanConvert(wanted) {
		if converted := v.Convert(wanted); converted.CanFloat() || alike(converted.Interface(), value) {
			return converted.Interface().(T)
		}
	}
	panic(fmt.Sprintf("got %v, want a value of type %v", value, wanted))
}

func LikeLeft[T any](symbol string, a T, b any) T  { return As[T](Operate(symbol, a, b)) }
func LikeRight[T any](symbol string, a any, b T) T { return As[T](Operate(symbol, a, b)) }

func Element[S ~[]E, E any](all S, index any) E { return all[placeIn(len(all), index)] }

func Lookup[M ~map[K]V, K comparable, V any](all M, key any) V {
	value, _ := indexed(all, key).(V)
	return value
}

// Operate applies one of a suite's operators.
func Operate(symbol string, a, b any) any {
	x, y := plain(a), plain(b)
	switch {
	case symbol == "==" || symbol == "!=":
		return alike(a, b) == (symbol == "==")
	case symbol == "[]":
		return indexed(a, b)
	case symbol == "+" && x.Kind() == reflect.String && y.Kind() == reflect.String:
		return x.String() + y.String()
	}
	if m, n := integerOf(a), integerOf(b); m != nil && n != nil && symbol != "/" {
		return onIntegers(symbol, m, n)
	}
	p, first := realOf(a)
	q, second := realOf(b)
	result, known := map[string]any{"+": p + q, "-": p - q, "*": p * q, "/": p / q, "<": p < q, "<=": p <= q, ">": p > q, ">=": p >= q}[symbol]
	if !first || !second || !known {
		panic(fmt.Sprintf("the operator %s does not take %T and %T", symbol, a, b))
	}
	return result
}

func onIntegers(symbol string, a, b *big.Int) any {
	n := new(big.Int)
	switch symbol {
	case "+":
		n.Add(a, b)
	case "-":
		n.Sub(a, b)
	case "*":
		n.Mul(a, b)
	case "%", "//":
		if n.Mod(a, b); b.Sign() < 0 && n.Sign() != 0 {
			n.Add(n, b)
		}
		if symbol == "//" {
			n.Quo(n.Sub(a, n), b)
		}
	default:
		return Operate(symbol, float64(a.Cmp(b)), 0.0)
	}
	if n.IsInt64() {
		return int(n.Int64())
	}
	return n
}

// plain follows pointers.
func plain(value any) reflect.Value {
	v := reflect.ValueOf(value)
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return v
}

func integerOf(value any) *big.Int {
	switch v := plain(value); {
	case v.CanInt():
		return big.NewInt(v.Int())
	case v.CanUint():
		return new(big.Int).SetUint64(v.Uint())
	}
	n, _ := value.(*big.Int)
	return n
}

func realOf(value any) (float64, bool) {
	if n := integerOf(value); n != nil {
		f, _ := n.Float64()
		return f, true
	}
	if v := plain(value); v.CanFloat() {
		return v.Float(), true
	}
	return math.NaN(), false
}

func isSequence(v reflect.Value) bool { return v.Kind() == reflect.Slice || v.Kind() == reflect.Array }

func alike(a, b any) bool {
	if m, n := integerOf(a), integerOf(b); m != nil && n != nil {
		return m.Cmp(n) == 0
	}
	if p, isNumber := realOf(a); isNumber {
		q, _ := realOf(b)
		return p == q
	}
	x, y := plain(a), plain(b)
	switch {
	case isSequence(x) && isSequence(y):
		for i := range min(x.Len(), y.Len()) {
			if !alike(x.Index(i).Interface(), y.Index(i).Interface()) {
				return false
			}
		}
		return x.Len() == y.Len()
	case x.Kind() != y.Kind() || !x.IsValid():
		return x.Kind() == y.Kind()
	case x.Kind() == reflect.String:
		return x.String() == y.String()
	case x.Kind() == reflect.Map:
		for entry := x.MapRange(); entry.Next(); {
			if other := valueFor(y, entry.Key().Interface()); !other.IsValid() || !alike(entry.Value().Interface(), other.Interface()) {
				return false
			}
		}
		return x.Len() == y.Len()
	}
	return reflect.DeepEqual(x.Interface(), y.Interface())
}

func valueFor(all reflect.Value, key any) reflect.Value {
	for entry := all.MapRange(); entry.Next(); {
		if alike(entry.Key().Interface(), key) {
			return entry.Value()
		}
	}
	return reflect.Value{}
}

func placeIn(length int, index any) int {
	i := As[int](index)
	if i < -length || i >= length {
		panic(fmt.Sprintf("index %d is out of range", i))
	}
	return (i + length) % length
}

func indexed(all, key any) any {
	switch v := plain(all); {
	case v.Kind() == reflect.String:
		return string(Element([]rune(v.String()), key))
	case isSequence(v):
		return v.Index(placeIn(v.Len(), key)).Interface()
	case v.Kind() != reflect.Map:
		panic(fmt.Sprintf("got %T, want a sequence, map or text", all))
	case !valueFor(v, key).IsValid():
		panic(fmt.Sprintf("there is no key %#v", key))
	default:
		return valueFor(v, key).Interface()
	}
}
