package expr

import (
	"maps"
	"slices"
)

// Type is the name of one of TESTed's data types, as suites spell it.
type Type string

// The basic types, and the advanced ones that the judge itself treats specially.
const (
	Integer  Type = "integer"
	Real     Type = "real"
	Text     Type = "text"
	Boolean  Type = "boolean"
	Nothing  Type = "nothing"
	Sequence Type = "sequence"
	Set      Type = "set"
	Map      Type = "map"
	// Any stands for "no single type"; no value has it.
	Any Type = "any"
	// Unknown is a result that has no counterpart among these types.
	Unknown Type = "unknown"
	// Fields is an object, with the names and values of some fields as its Pairs, and its class as its Name.
	// One with a Text is shown as that.
	Fields Type = "fields"
	// Objects is a result whose Items are a value and then objects, and a Reference is the index of one of those.
	Objects   Type = "objects"
	Reference Type = "reference"

	FixedPrecision Type = "fixed_precision"
	Tuple          Type = "tuple"
	Char           Type = "char"
	Undefined      Type = "undefined"
)

// basicOf maps every type that a suite may use to its basic type.
var basicOf = map[Type]Type{
	Integer: Integer, "bigint": Integer,
	"int8": Integer, "int16": Integer, "int32": Integer, "int64": Integer,
	"uint8": Integer, "uint16": Integer, "uint32": Integer, "uint64": Integer,
	Real: Real, "single_precision": Real, "double_precision": Real, "double_extended": Real, FixedPrecision: Real,
	Text: Text, Char: Text, "string": Text,
	Boolean: Boolean,
	Nothing: Nothing, Undefined: Nothing, "null": Nothing,
	Sequence: Sequence, "array": Sequence, "list": Sequence, Tuple: Sequence,
	Set: Set,
	Map: Map, "dictionary": Map, "object": Map,
}

// Types lists the types that a suite may use, by name.
func Types() []Type { return slices.Sorted(maps.Keys(basicOf)) }

// Valid reports whether a suite may use t.
func (t Type) Valid() bool { return basicOf[t] != "" }

// Basic returns the basic type that t refines, or t itself.
func (t Type) Basic() Type {
	if basic, ok := basicOf[t]; ok {
		return basic
	}
	return t
}
