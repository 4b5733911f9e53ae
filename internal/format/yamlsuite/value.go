package yamlsuite

import (
	"errors"
	"strconv"
	"strings"

	"tested/internal/format/document"
	"tested/internal/suite/expr"
	"tested/internal/text/lazy"
)

var typeOfKind = [...]expr.Type{
	document.Null: expr.Nothing, document.Boolean: expr.Boolean, document.Integer: expr.Integer,
	document.Real: expr.Real, document.Text: expr.Text, document.List: expr.Sequence, document.Map: expr.Map,
}

// value reads a whole value: an expected result or an oracle's argument.
func (r reader) value(n *document.Node) *expr.Node {
	if n == nil {
		return nil
	}
	if n.Tag == "" && measure(n).nodes > expr.MaxParts {
		r.Errorf(n, "the value has more than %d parts", expr.MaxParts)
		return nil
	}
	return r.Bounded(n, r.part(n))
}

func (r reader) part(n *document.Node) *expr.Node {
	switch n.Tag {
	case "":
	case "!expression":
		return r.parsed(n, r.inCode, func(code string, names expr.Names) (*expr.Node, error) {
			return expr.ParsePart(code, names, !r.inCode)
		})
	case "!fields":
		return r.fields(n)
	case "!path", "!oracle":
		r.Warnf(n, "the tag %s has no effect here", n.Tag)
	default:
		return r.typed(n, expr.Type(n.Tag[1:]))
	}
	if n.Kind == document.Boolean && !strings.EqualFold(n.Written, n.Text) {
		r.Warnf(n, "%s is the boolean %s; put it in quotes if it is text", n.Written, n.Text)
	}
	r.doubtText(n)
	return r.literal(n, typeOfKind[n.Kind])
}

// parsed returns the tree that parse makes of the text of n, or nil.
func (r reader) parsed(n *document.Node, isCode bool, parse func(string, expr.Names) (*expr.Node, error)) *expr.Node {
	if r.Spent() || r.expansion.stopped {
		return nil
	}
	var placeholders expr.Names
	scope := r.expansion.code[n]
	if r.inCode = isCode; scope != nil {
		placeholders = codeNames{scope, r}
	}
	tree, err := parse(n.Written, placeholders)
	switch fault, _ := errors.AsType[*expr.Error](err); {
	case err == nil, r.expansion.stopped:
	case fault.OfValue && scope.inRow():
		r.Errorf(scope.row, "%v, in the code on line %d", err, n.Line)
	case !r.Full() && r.isCutShort(n):
		r.Errorf(n, "YAML ends the code after %.40q; %s", n.Written, addQuotes)
	default:
		r.CodeError(n, err)
	}
	parts := 0
	for range tree.All() {
		parts++
	}
	r.Spend(n, parts)
	return tree
}

func (r reader) literal(n *document.Node, t expr.Type) *expr.Node {
	value := expr.Scalar(t, n.Text)
	for _, item := range n.Items {
		value.Items = append(value.Items, r.member(item))
	}
	for _, pair := range n.Pairs {
		if t.Basic() == expr.Map {
			value.Pairs = append(value.Pairs, expr.Pair{Key: r.member(pair.Key), Value: r.member(pair.Value)})
			continue
		}
		if pair.Value.Kind != document.Null {
			r.Warnf(pair.Value, "only the keys of a map tagged %s count", n.Tag)
		}
		value.Items = append(value.Items, r.member(pair.Key))
	}
	return value
}

var fieldName = lazy.Regexp(`^[\pL_][\pL\d_]*$`)

// fields reads the fields that an object is expected to have.
func (r reader) fields(n *document.Node) *expr.Node {
	if r.inCode {
		r.Errorf(n, "!fields describes an expected object, so it cannot stand in code; call a constructor")
		return nil
	}
	object := expr.Scalar(expr.Fields, "")
	for _, pair := range n.Pairs {
		name := r.Text(pair.Key)
		if !fieldName().MatchString(name) {
			r.Mismatch(pair.Key, "the name of a field")
		}
		object.Pairs = append(object.Pairs, expr.Pair{Key: expr.Scalar(expr.Text, name), Value: r.member(pair.Value)})
	}
	return object
}

func (r reader) member(n *document.Node) *expr.Node {
	value := r.part(n)
	if value != nil && value.Kind == expr.Lambda {
		r.Errorf(n, "%v", expr.ErrStrayLambda)
	}
	return value
}

// typed reads a value with a type as its tag. A scalar is then still the text as written.
func (r reader) typed(n *document.Node, t expr.Type) *expr.Node {
	basic := t.Basic()
	switch {
	case basic == expr.Nothing:
		return expr.Scalar(t, "")
	case n.Kind == document.Text && n.Written == "" && (basic == expr.Sequence || basic == expr.Set || basic == expr.Map):
		return expr.Scalar(t, "")
	case basic == typeOfKind[n.Kind], n.Kind != document.Text && (basic == expr.Set || basic == expr.Sequence):
		return r.literal(n, t)
	case n.Kind != document.Text:
	case basic == expr.Boolean:
		if kind, text := resolvePlain(strings.ToLower(n.Text)); kind == document.Boolean || text == "0" || text == "1" {
			return expr.Scalar(t, strconv.FormatBool(text == "true" || text == "1"))
		}
	case basic == expr.Integer, basic == expr.Real:
		return r.number(n, t)
	}
	r.Errorf(n, "the tag %s does not fit %v", n.Tag, &document.Node{Kind: n.Kind, Text: n.Text})
	return nil
}

// number prefers decimal notation, in which "!integer 010" is ten, to YAML's own.
func (r reader) number(n *document.Node, t expr.Type) *expr.Node {
	value, err := expr.Number(n.Text, t)
	if kind, text := resolvePlain(n.Text); err != nil && (kind == document.Integer || kind == document.Real) {
		value, err = expr.Number(text, t)
	}
	if err != nil {
		r.Errorf(n, "%v", err)
	}
	return value
}
