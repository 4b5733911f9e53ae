package oracle

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tested/feedback"
	"tested/internal/suite/expr"
	"tested/internal/text/excerpt"
)

// sameFields looks only at the fields that are expected.
func (c *valueComparison) sameFields(expected, actual *expr.Node) bool {
	return !slices.ContainsFunc(expected.Pairs, func(pair expr.Pair) bool {
		own := field(actual, pair.Key.Text)
		return own == nil || !c.same(pair.Value, own)
	})
}

// written returns a value whose objects are text, such as Node(value=2), which any pack can show.
func (j *judging) written(value *expr.Node) *expr.Node {
	if value.Type == expr.Fields {
		return expr.Scalar(expr.Unknown, j.objectText(value))
	}
	if !value.HasFields() {
		return value
	}
	result := &expr.Node{Kind: expr.Literal, Type: value.Type}
	for _, item := range value.Items {
		result.Items = append(result.Items, j.written(item))
	}
	for _, pair := range value.Pairs {
		result.Pairs = append(result.Pairs, expr.Pair{Key: j.written(pair.Key), Value: j.written(pair.Value)})
	}
	return result
}

func (j *judging) objectText(object *expr.Node) string {
	class := cmp.Or(object.Name, "object")
	if object.Text == metBefore {
		return j.Say.Text("fields.cycle", "class", class)
	}
	parts := make([]string, len(object.Pairs))
	for i, pair := range object.Pairs {
		if parts[i] = excerpt.Gap; pair.Key.Type == expr.Text {
			parts[i] = j.fieldName(pair.Key) + "=" + j.showField(pair.Value)
		}
	}
	return class + "(" + cmp.Or(strings.Join(parts, ", "), excerpt.Gap) + ")"
}

// showField leaves out the width of an integer, which would make every number differ from the expected one.
func (j *judging) showField(value *expr.Node) string {
	if value.Type.Basic() == expr.Integer {
		return value.Text
	}
	return j.show(value)
}

func (j *judging) fieldName(key *expr.Node) string {
	return j.Generator.Name(&expr.Node{Kind: expr.Property, Name: key.Text})
}

// withClasses gives expected objects the class names of those that came in their place, so that a diff shows only faults.
func withClasses(expected, actual *expr.Node) *expr.Node {
	if actual == nil || !expected.HasFields() {
		return expected
	}
	named := *expected
	named.Items, named.Pairs = slices.Clone(expected.Items), slices.Clone(expected.Pairs)
	if expected.Type == expr.Fields && actual.Type == expr.Fields {
		named.Name = actual.Name
	}
	for i := range min(len(expected.Items), len(actual.Items)) {
		named.Items[i] = withClasses(expected.Items[i], actual.Items[i])
	}
	for i, pair := range expected.Pairs {
		if expected.Type == expr.Fields {
			named.Pairs[i].Value = withClasses(pair.Value, field(actual, pair.Key.Text))
		} else if i < len(actual.Pairs) {
			named.Pairs[i].Value = withClasses(pair.Value, actual.Pairs[i].Value)
		}
	}
	return &named
}

// difference names the first field in which two normalised values differ. It is empty where they differ as a whole.
func (j *judging) difference(c *valueComparison, expected, actual *expr.Node) []feedback.Message {
	path := ""
	for {
		step, wanted, found := j.differingPart(c, expected, actual)
		if wanted == nil {
			break
		}
		if path = strings.TrimPrefix(path+step, "."); found == nil {
			return []feedback.Message{{Text: j.Say.Text("fields.missing", "field", path, "class", cmp.Or(actual.Name, "object"))}}
		}
		expected, actual = wanted, found
	}
	if path == "" {
		return nil
	}
	const longest = 200
	wanted, found := excerpt.Head(j.showField(abridged(expected, actual)), longest), excerpt.Head(j.showField(abridged(actual, expected)), longest)
	if wanted == found {
		wanted, found = wanted+" ("+string(expected.Type)+")", found+" ("+string(actual.Type)+")"
	}
	return []feedback.Message{{Text: j.Say.Text("fields.differs", "field", path, "expected", wanted, "actual", found)}}
}

// differingPart returns the first part that differs, with the code that leads to it. A missing field is found as nil.
func (j *judging) differingPart(c *valueComparison, expected, actual *expr.Node) (step string, wanted, found *expr.Node) {
	switch basic := expected.Type.Basic(); {
	case basic != actual.Type.Basic():
	case basic == expr.Fields:
		for _, pair := range expected.Pairs {
			if own := field(actual, pair.Key.Text); own == nil || !c.same(pair.Value, own) {
				return "." + j.fieldName(pair.Key), pair.Value, own
			}
		}
	case basic == expr.Sequence && len(expected.Items) == len(actual.Items):
		for i, item := range expected.Items {
			if !c.same(item, actual.Items[i]) {
				return "[" + strconv.Itoa(i) + "]", item, actual.Items[i]
			}
		}
	case basic == expr.Map && len(expected.Pairs) == len(actual.Pairs):
		for i, pair := range expected.Pairs {
			if own := actual.Pairs[i]; order(pair.Key, own.Key) == 0 && !c.same(pair.Value, own.Value) {
				return "[" + j.show(pair.Key) + "]", pair.Value, own.Value
			}
		}
	}
	return "", nil, nil
}
