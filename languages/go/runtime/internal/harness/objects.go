package harness

import (
	"reflect"
	"strconv"
	"strings"
)

// fieldRequest holds a depth and the names of fields, if this testcase's value is to be reported with its objects.
var fieldRequest string

// AskFields has this testcase's value reported with its objects.
func AskFields(request string) { fieldRequest = request }

// objectTable numbers the structs in a value, so that each is reported once.
type objectTable struct {
	structs []reflect.Value
	depths  []int
	places  map[reference]int
	depth   int
}

func addressable(v reflect.Value) reflect.Value {
	if v.CanAddr() {
		return v
	}
	own := reflect.New(v.Type()).Elem()
	own.Set(v)
	return own
}

func (t *objectTable) placeOf(v reflect.Value) int {
	v = addressable(v)
	self := reference{kind: v.Type(), address: v.UnsafeAddr()}
	if _, met := t.places[self]; !met {
		t.places[self] = len(t.structs)
		t.structs, t.depths = append(t.structs, v), append(t.depths, t.depth+1)
	}
	return t.places[self]
}

// withObjects writes results, and then their structs with the fields that the request names.
func (e *encoder) withObjects(values []any, request string) {
	words := strings.Fields(request)
	most, _ := strconv.Atoi(words[0])
	table := &objectTable{places: map[reference]int{}}
	e.objects = table
	e.WriteString(`["objects",[`)
	e.results(values)
	for i := 0; i < len(table.structs) && table.depths[i] <= most; i++ {
		table.depth = table.depths[i]
		e.WriteString(`,["fields",[`)
		separator := ""
		for _, name := range words[1:] {
			if held := field(table.structs[i], name); held.IsValid() {
				e.WriteString(separator + `["text",` + quote(name) + `],`)
				e.value(held)
				separator = ","
			}
		}
		class, _, _ := strings.Cut(table.structs[i].Type().Name(), "[")
		e.WriteString("]," + quote(class) + "]")
	}
	e.WriteString("]]")
}

func field(owner reflect.Value, name string) reflect.Value {
	var index []int
	for _, each := range reflect.VisibleFields(owner.Type()) {
		alike := strings.EqualFold(strings.ReplaceAll(each.Name, "_", ""), strings.ReplaceAll(name, "_", ""))
		if alike && (index == nil || len(each.Index) < len(index)) {
			index = each.Index
		}
	}
	held, err := owner.FieldByIndexErr(index)
	if index == nil || err != nil {
		return reflect.Value{}
	}
	// Through its address, a field that is not exported can be read as any other.
	return reflect.NewAt(held.Type(), held.Addr().UnsafePointer()).Elem()
}
