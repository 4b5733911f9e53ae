package harness

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

const maxDepth = 120

// encoder writes values as the judge reads them: JSON of the form [type, data].
type encoder struct {
	strings.Builder
	ancestors []reference
	// objects is set if structs are reported by their fields.
	objects *objectTable
}

// reference tells a slice, map or pointer from others, to find cycles.
type reference struct {
	kind    reflect.Type
	address uintptr
	length  int
}

func quote(text string) string {
	var quoted strings.Builder
	quoted.WriteByte('"')
	for _, r := range text {
		if r < ' ' || r == '"' || r == '\\' {
			fmt.Fprintf(&quoted, `\u%04x`, r)
		} else {
			quoted.WriteRune(r)
		}
	}
	return quoted.String() + `"`
}

func (e *encoder) scalar(name, text string) { e.WriteString(`["` + name + `",` + quote(text) + `]`) }

func (e *encoder) collection(name string, parts []reflect.Value) {
	e.WriteString(`["` + name + `",[`)
	for i, part := range parts {
		if i > 0 {
			e.WriteByte(',')
		}
		e.value(part)
	}
	e.WriteString("]]")
}

func elements(v reflect.Value) []reflect.Value {
	parts := make([]reflect.Value, v.Len())
	for i := range parts {
		parts[i] = v.Index(i)
	}
	return parts
}

// results takes several results for a tuple.
func (e *encoder) results(values []any) {
	switch len(values) {
	case 0:
		e.scalar("nothing", "")
	case 1:
		e.value(reflect.ValueOf(values[0]))
	default:
		e.collection("tuple", elements(reflect.ValueOf(values)))
	}
}

func (e *encoder) value(v reflect.Value) {
	switch kind := v.Kind(); {
	case kind == reflect.Invalid, kind == reflect.Pointer && v.IsNil():
		e.scalar("nothing", "")
	case kind == reflect.Interface:
		e.value(v.Elem())
	case kind == reflect.String:
		e.scalar("text", v.String())
	case kind == reflect.Bool:
		e.scalar("boolean", strconv.FormatBool(v.Bool()))
	case v.CanInt():
		e.scalar(integerName(kind), strconv.FormatInt(v.Int(), 10))
	case v.CanUint():
		e.scalar(integerName(kind), strconv.FormatUint(v.Uint(), 10))
	case kind == reflect.Float32:
		e.scalar("single_precision", strconv.FormatFloat(v.Float(), 'g', -1, 32))
	case kind == reflect.Float64:
		e.scalar("double_precision", strconv.FormatFloat(v.Float(), 'g', -1, 64))
	case kind == reflect.Array:
		e.collection("array", elements(v))
	case kind == reflect.Slice, kind == reflect.Map, kind == reflect.Pointer:
		e.referenced(v)
	case v.Type().PkgPath() == "math/big" && v.Type().Name() == "Int":
		// Going by its name spares a cold cache from compiling math/big.
		pointer := reflect.New(v.Type())
		pointer.Elem().Set(v)
		e.scalar("bigint", fmt.Sprint(pointer.Interface()))
	case kind == reflect.Struct && e.objects != nil:
		e.scalar("reference", strconv.Itoa(e.objects.placeOf(v)))
	default:
		e.WriteString(`["unknown",` + quote(fmt.Sprintf("%+v", v)) + `,` + quote(strings.TrimPrefix(v.Type().String(), "main.")) + `]`)
	}
}

func integerName(kind reflect.Kind) string {
	if kind == reflect.Int || kind == reflect.Uint || kind == reflect.Uintptr {
		return "integer"
	}
	return kind.String()
}

func (e *encoder) referenced(v reflect.Value) {
	self := reference{kind: v.Type(), address: v.Pointer()}
	if v.Kind() == reflect.Slice {
		self.length = v.Len()
	}
	for _, ancestor := range e.ancestors {
		if ancestor == self || len(e.ancestors) >= maxDepth {
			e.scalar("unknown", "...")
			return
		}
	}
	e.ancestors = append(e.ancestors, self)
	defer func() { e.ancestors = e.ancestors[:len(e.ancestors)-1] }()
	switch {
	case v.Kind() == reflect.Pointer:
		e.value(v.Elem())
	case v.Kind() == reflect.Slice:
		e.collection("list", elements(v))
	case v.Type().Elem() == reflect.TypeOf(struct{}{}):
		e.collection("set", v.MapKeys())
	default:
		var parts []reflect.Value
		for entry := v.MapRange(); entry.Next(); {
			parts = append(parts, entry.Key(), entry.Value())
		}
		e.collection("dictionary", parts)
	}
}
