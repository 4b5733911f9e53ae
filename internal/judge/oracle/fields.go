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

// nameCycles words the objects that stand for one around them. The nodes are the judgement's own.
func (j *judging) nameCycles(value *expr.Node) {
	for n := range value.All() {
		if n.Type == expr.Fields && n.Text == metBefore {
			n.Text = j.Say.Text("fields.cycle", "class", cmp.Or(n.Name, "object"))
		}
	}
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
	show := func(value, other *expr.Node) string {
		return excerpt.Head(j.must(j.Generator.ShowField(abridged(value, other))), longest)
	}
	wanted, found := show(expected, actual), show(actual, expected)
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
				return "." + j.Generator.FieldName(pair.Key.Text), pair.Value, own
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
