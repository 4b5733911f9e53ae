package expr

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
)

// show writes a tree with every field that is set.
func show(n *Node) string {
	var parts []string
	if n.Label != "" {
		parts = append(parts, n.Label+"=")
	}
	if n.Kind != Literal {
		parts = append(parts, string(n.Kind))
	}
	if n.Exact {
		parts = append(parts, "exact")
	}
	parts = append(parts, string(n.Type), n.Class, n.Name)
	if n.Text != "" {
		parts = append(parts, fmt.Sprintf("%+q", n.Text))
	}
	for _, child := range append([]*Node{n.Receiver, n.Target, n.Value}, n.Items...) {
		if child != nil {
			parts = append(parts, show(child))
		}
	}
	for _, pair := range n.Pairs {
		parts = append(parts, show(pair.Key)+":"+show(pair.Value))
	}
	kept := parts[:0]
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return "(" + strings.Join(kept, " ") + ")"
}

// examples returns the code and the outcome of each line of a data file, in which ⏎ is a line end.
func examples(t testing.TB, name string) (all [][2]string) {
	t.Helper()
	data, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		code, want, ok := strings.Cut(line, " ### ")
		if !ok {
			t.Fatalf("%s: no outcome on %q", name, line)
		}
		all = append(all, [2]string{strings.ReplaceAll(code, "⏎", "\n"), strings.TrimSpace(want)})
	}
	return all
}

func outcome(n *Node, comment string, err error) string {
	var fault *Error
	switch {
	case errors.As(err, &fault):
		return fmt.Sprintf("%d: %s", fault.Offset, fault.Message)
	case comment != "":
		return show(n) + " # " + comment
	}
	return show(n)
}

func TestParse(t *testing.T) {
	for _, example := range append(examples(t, "trees.txt"), examples(t, "errors.txt")...) {
		if got := outcome(Parse(example[0])); got != example[1] {
			t.Errorf("%q\n got %s\nwant %s", example[0], got, example[1])
		}
	}
}

func TestParseValue(t *testing.T) {
	for _, example := range examples(t, "values.txt") {
		value, err := ParseValue(example[0])
		if got := outcome(value, "", err); got != example[1] {
			t.Errorf("%q\n got %s\nwant %s", example[0], got, example[1])
		}
	}
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string { return strings.Repeat("list([", depth) + "1" + strings.Repeat("])", depth) }
	for code, want := range map[string]error{
		nested(MaxDepth):                  nil,
		nested(MaxDepth + 1):              errTooDeep,
		strings.Repeat("(", 1<<20):        errTooDeep,
		"a" + strings.Repeat(".b", 1<<20): errTooDeep,
		"a" + strings.Repeat("+a", 1000):  errTooDeep,
		strings.Repeat("not ", 1<<20):     errTooDeep,
		strings.Repeat("1,", MaxParts+1):  errTooLarge,
		strings.Repeat("9", MaxDigits):    nil,
		strings.Repeat("9", MaxDigits+1):  ErrTooManyDigits,
	} {
		if _, _, err := Parse(code); fmt.Sprint(err) != fmt.Sprint(want) {
			t.Errorf("%.20s…: got %v, want %v", code, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, name := range []string{"trees.txt", "errors.txt", "values.txt"} {
		for _, example := range examples(f, name) {
			f.Add(example[0])
		}
	}
	f.Fuzz(func(t *testing.T, code string) {
		tree, _, err := Parse(code)
		var fault *Error
		if err != nil && (!errors.As(err, &fault) || fault.Offset < 0 || fault.Offset > len(code)) {
			t.Fatalf("the error %#v does not point into the code", err)
		}
		allLiteral := err == nil
		for n := range tree.All() {
			allLiteral = allLiteral && n.Kind == Literal
			if n.Kind == Literal && !n.Type.Valid() || n.Name != "" && !IsName(n.Name) {
				t.Errorf("got the malformed node %s", show(n))
			}
		}
		if _, err := ParseValue(code); (err == nil) != allLiteral {
			t.Errorf("ParseValue gives %v, while being all literals is %t", err, allLiteral)
		}
	})
}
