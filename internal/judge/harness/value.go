package harness

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	"tested/internal/sandbox"
	"tested/internal/suite/expr"
)

// maxDepth is how deeply a reported value may nest. Runtimes stop a little above a suite's own limit.
const maxDepth = 128

var (
	errTooManyParts = errors.New("the values have too many parts")
	errNoValue      = fmt.Errorf("want a value as [type, data], nested at most %d deep", maxDepth)
)

// partSize is about how many bytes a part takes the judge. So much text in a report counts as a part too.
const partSize = 200

// mostParts bounds the values of one context, since the judge holds them all until it ends.
// They get half of the memory limit, or more if the output limit was raised for large expected values.
func mostParts(limits sandbox.Limits) int {
	return int(max(limits.Memory/(2*partSize), limits.Output/16))
}

// valueDecoder builds a value straight from JSON that is known to be valid.
// Going through encoding/json's own tree would double the memory, before the parts could be counted.
type valueDecoder struct {
	rest []byte
	// partsLeft counts down to zero.
	partsLeft int
	// hasObjects is set while the value is one that comes with its objects.
	hasObjects bool
	value      *expr.Node
}

func (d *valueDecoder) UnmarshalJSON(data []byte) (err error) {
	d.rest = data
	d.value, err = d.decode(0)
	d.rest = nil
	return err
}

// decode reads [type, data], or ["unknown", text, the language's name for the type].
func (d *valueDecoder) decode(depth int) (*expr.Node, error) {
	if d.partsLeft--; d.partsLeft < 0 {
		return nil, errTooManyParts
	}
	if depth > maxDepth || !d.accept('[') {
		return nil, errNoValue
	}
	name, named := d.text()
	if !named || !d.accept(',') {
		return nil, errNoValue
	}
	n := &expr.Node{Kind: expr.Literal, Type: expr.Type(name)}
	if depth == 0 {
		d.hasObjects = n.Type == expr.Objects
	}
	var err error
	if data, isText := d.text(); isText && d.hasObjects && n.Type == expr.Reference {
		n.Text = data
	} else if isText {
		n.Text, err = canonical(n.Type, data)
	} else if d.accept('[') {
		err = d.decodeParts(n, depth+1)
	} else {
		err = fmt.Errorf("want a string or a list as the data of %.40q", name)
	}
	if err == nil && d.accept(',') {
		if own, _ := d.text(); n.Type == expr.Unknown || n.Type == expr.Fields {
			n.Name = own
		}
	}
	if err == nil && !d.accept(']') {
		err = errNoValue
	}
	return n, err
}

// decodeParts reads the elements of a collection. A map's keys and values alternate.
func (d *valueDecoder) decodeParts(n *expr.Node, depth int) error {
	var parts []*expr.Node
	for !d.accept(']') {
		part, err := d.decode(depth)
		if err != nil {
			return err
		}
		parts = append(parts, part)
		d.accept(',')
	}
	switch basic := n.Type.Basic(); {
	case basic == expr.Sequence || basic == expr.Set, basic == expr.Objects && depth == 1 && len(parts) > 0:
		n.Items = parts
	case (basic == expr.Map || basic == expr.Fields && d.hasObjects) && len(parts)%2 == 0:
		for i := 0; i < len(parts); i += 2 {
			n.Pairs = append(n.Pairs, expr.Pair{Key: parts[i], Value: parts[i+1]})
		}
	default:
		return fmt.Errorf("%.40q cannot have these %d parts", n.Type, len(parts))
	}
	return nil
}

func (d *valueDecoder) accept(symbol byte) bool {
	d.rest = bytes.TrimLeft(d.rest, " \t\r")
	if len(d.rest) == 0 || d.rest[0] != symbol {
		return false
	}
	d.rest = d.rest[1:]
	return true
}

// text reads a string, if one comes next.
func (d *valueDecoder) text() (text string, found bool) {
	start := d.rest
	if !d.accept('"') {
		return "", false
	}
	end, plain := 0, true
	for ; d.rest[end] != '"'; end++ {
		if d.rest[end] == '\\' {
			end, plain = end+1, false
		}
	}
	content := d.rest[:end]
	if d.rest = d.rest[end+1:]; plain && utf8.Valid(content) {
		return string(content), true
	}
	err := json.Unmarshal(start[:len(start)-len(d.rest)], &text)
	return text, err == nil
}

// canonical checks a scalar and spells it as a suite's would be.
func canonical(t expr.Type, text string) (string, error) {
	switch basic := t.Basic(); {
	case basic == expr.Text || basic == expr.Unknown:
		return text, nil
	case basic == expr.Nothing:
		return "", nil
	case basic == expr.Boolean && (text == "true" || text == "false"):
		return text, nil
	case basic == expr.Integer && isDecimal(text):
		return text, nil
	case basic == expr.Integer || basic == expr.Real:
		// Languages whose integers are floating point write the large ones with an exponent.
		f, err := strconv.ParseFloat(text, 64)
		if err != nil && !errors.Is(err, strconv.ErrRange) {
			break
		}
		if t == expr.FixedPrecision {
			return text, nil
		}
		if basic == expr.Real || f == math.Trunc(f) && !math.IsInf(f, 0) {
			return expr.FormatReal(f), nil
		}
	}
	return "", fmt.Errorf("%.40q is no value of type %.40q", text, t)
}

func isDecimal(text string) bool {
	digits := strings.TrimPrefix(text, "-")
	return digits != "" && strings.Trim(digits, "0123456789") == ""
}

// EncodeValue turns a value into what encodes as JSON the way a harness reports it.
func EncodeValue(n *expr.Node) []any {
	switch n.Type.Basic() {
	case expr.Fields:
		// A check gets an object as a map of its fields.
		return EncodeValue(&expr.Node{Type: expr.Map, Pairs: n.Pairs})
	case expr.Sequence, expr.Set, expr.Map:
		parts := make([]any, 0, len(n.Items)+2*len(n.Pairs))
		for _, item := range n.Items {
			parts = append(parts, EncodeValue(item))
		}
		for _, pair := range n.Pairs {
			parts = append(parts, EncodeValue(pair.Key), EncodeValue(pair.Value))
		}
		return []any{n.Type, parts}
	default:
		return []any{n.Type, n.Text}
	}
}
