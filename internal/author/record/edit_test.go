package record

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tested/internal/format/yamlsuite"
	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/text/textio"
)

// The same inputs on every run; -rapid.seed gives others.
func init() { _ = flag.Set("rapid.seed", "1") }

const head = "- tab: Thé\n  testcases:\n"

// set gives the first testcase of a suite a key, and returns the new text with that testcase.
func set(whole, key string, to spelling) (string, *suite.Testcase, error) {
	first := func(text string) (*suite.Testcase, error) {
		read, err := yamlsuite.Parse("suite.yaml", textio.File([]byte(text)))
		if err != nil {
			return nil, fmt.Errorf("%w in\n%s", err, text)
		}
		return read.Groups[0].Contexts[0].Testcases[0], nil
	}
	testcase, err := first(whole)
	if err != nil {
		return "", nil, err
	}
	s, err := parseSource(whole)
	if err != nil {
		return "", nil, err
	}
	after, err := s.apply([]change{{in: s.maps[[2]int{testcase.Pos.Line, testcase.Pos.Column}], key: key, value: to}})
	if err != nil {
		return "", nil, err
	}
	testcase, err = first(after)
	return after, testcase, err
}

func TestLayoutStays(t *testing.T) {
	// «…» is what the change adds, and ‹…› what it takes away.
	for _, layout := range []string{
		"  - stdin: a«\n    stdout: X»",
		"  - stdin: a # b«\n    stdout: X»\n\n  # c\n  - stdin: d\n",
		"  - stdin: |\n      a\n\n      # b«\n    stdout: X»\n\n    # c\n",
		"  - stdin: |\n      a«\n    stdout: X»",
		"  - stdin: |+\n      a\n\n«    stdout: X\n»  - stdin: b\n",
		"  - stdin: |\n      a\n         «\n    stdout: X»\n  - stdin: b\n",
		"  - stdin: \"a\n      b\"«\n    stdout: X»\n",
		"  - arguments:\n    - a\n# b\n    - c«\n    stdout: X»\n- {tab: U, testcases: [{}]}\n",
		"  - arguments: [\n      a,\n    ]«\n    stdout: X»\n",
		"  - &a\n    stdin: a«\n    stdout: X»\n  - *a\n",
		"  - <<: {stdin: a}«\n    stdout: X»\n",
		"  - {«stdout: X»}\n",
		"  - {description: é's, stdin: 'a'' }', arguments: [\"\\\"]\", b:c]«, stdout: X» # }\n    }\n",
		"  - {\"stdin\":\"a, b\"«, stdout: X»}\n",
		"  - {stdout: ‹!!str \"a,\"›«X» , stdin: b}\n",
		"  - stdout: ‹|›«X» # why‹\n      a\n      b›\n\n    stdin: c\n",
		"  - stdout:‹\n      a\n      b›« X»\n    # c\n    stdin: d\n",
	} {
		for _, save := range []func(string) string{
			func(text string) string { return text },
			func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
		} {
			before, want := save(head+without(layout, "«", "»", "‹", "›")), save(head+without(layout, "‹", "›", "«", "»"))
			if got, _, err := set(before, "stdout", spelling{Flow: "X"}); err != nil || got != want {
				t.Errorf("%q: got %q, %v, want %q", before, got, err, want)
			}
		}
	}
}

// without drops what stands between two marks, and the other marks themselves.
func without(text, open, shut string, marks ...string) string {
	for {
		before, rest, found := strings.Cut(text, open)
		if !found {
			return strings.NewReplacer(marks[0], "", marks[1], "").Replace(text)
		}
		_, after, _ := strings.Cut(rest, shut)
		text = before + after
	}
}

var (
	texts   = rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("a #:-\"'\\\t\n\n\n"))))
	layouts = rapid.SampledFrom([]string{"  - expression: f()", "  - expression: f()\n        # deep\n\n", "  - {expression: f()}\n"})
)

func TestOutputReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := texts.Draw(t, "text")
		if _, got, err := set(head+layouts.Draw(t, "layout"), "stdout", output(text, true)); err != nil || got.Stdout.Text != text {
			t.Fatalf("got %+v, %v", got, err)
		}
	})
}

func values(depth int) *rapid.Generator[*expr.Node] {
	return rapid.Custom(func(t *rapid.T) *expr.Node {
		types := []expr.Type{expr.Text, expr.Integer, expr.Real, expr.Boolean, expr.Sequence, expr.Tuple, expr.Set, expr.Map}
		n := expr.Scalar(rapid.SampledFrom(types[:min(4+4*depth, len(types))]).Draw(t, "type"), "")
		switch n.Type {
		case expr.Text:
			n.Text = texts.Draw(t, "text")
		case expr.Integer:
			n.Text = fmt.Sprint(rapid.Int64().Draw(t, "integer"))
		case expr.Real:
			n.Text = expr.FormatReal(rapid.Float64().Draw(t, "real"))
		case expr.Boolean:
			n.Text = fmt.Sprint(rapid.Bool().Draw(t, "boolean"))
		case expr.Map:
			n.Pairs = []expr.Pair{{Key: values(depth-1).Draw(t, "key"), Value: values(depth-1).Draw(t, "value")}}
		default:
			n.Items = rapid.SliceOfN(values(depth-1), 0, 3).Draw(t, "items")
		}
		return n
	})
}

func parts(n *expr.Node) (list string) {
	for part := range n.All() {
		list += fmt.Sprintf("%s %q %d; ", part.Type, part.Text, len(part.Items))
	}
	return list
}

func TestValuesReadBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := values(2).Draw(t, "value")
		spelt, err := value(want)
		if err != nil {
			t.Fatal(err)
		}
		if text, got, err := set(head+layouts.Draw(t, "layout"), "return", spelt); err != nil || parts(got.Return.Value) != parts(want) {
			t.Fatalf("got %v for\n%s\nwant %s", err, text, parts(want))
		}
	})
}
