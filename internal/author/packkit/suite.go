package packkit

import (
	_ "embed" // for the suite
	"slices"
	"strings"

	"tested/internal/format/yamlsuite"
	"tested/internal/lang/render"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

//go:embed behaviour.yaml
var behaviour string

// scalars holds the values to try of each type without parts, with "|" between them.
var scalars = map[expr.Type]string{
	"integer": "0|-7|2147483647|-2147483648", "bigint": "0|-7|9007199254740993",
	"int8": "-128|127", "int16": "-32768|32767", "int32": "-2147483648|2147483647",
	"int64": "-9223372036854775808|9223372036854775807",
	"uint8": "0|255", "uint16": "0|65535", "uint32": "0|4294967295", "uint64": "0|18446744073709551615",
	// None is whole, as a language with one type of number would report an integer.
	"real": "0.1|-1234.567890123456|2.5e-300", "double_precision": "0.1|-1234.567890123456|2.5e-300",
	"single_precision": "0.5|-1024.25", "double_extended": "0.5|-1024.25", "fixed_precision": "0.1|-12345678901234.56789",
	"text": "word|two words|", "string": "word|", "char": "a|'|\"|\\",
	"boolean": "true|false", "nothing": "", "null": "", "undefined": "",
}

// collections holds the same for the types with parts, in the suites' syntax.
var collections = map[expr.Type]string{
	"sequence": "[3, -1, 3]|[]", "list": "list([3, -1, 3])|list([])", "array": "array([3, -1, 3])|array([])",
	"tuple": "(3, -1)", "set": "{3, -1}|set()",
	"map":        `{"a": 1, "b c": -2}|map()`,
	"dictionary": `dictionary({"a": 1, "b c": -2})|dictionary()`, "object": `object({"a": 1, "b c": -2})|object()`,
}

const awkwardText = "it's|\"quoted\"|back\\slash \\n \\u0041|$x ${x} $(x) `x` %s %d {} {{x}} #{x}|/* x */ // y # z -- ??/|" +
	"line\nbreak\r\nand\ttab|\x01" + "2\x1bf\x7f| spaces |é€😀|é1\u00a0a\u2028\ufeff|-n|*"

// Echo returns a context in which a function of the conformance solution must give back each value.
func Echo(function string, values ...*expr.Node) *suite.Context {
	context := &suite.Context{}
	for _, value := range values {
		testcase := &suite.Testcase{Statement: &expr.Node{Kind: expr.Call, Name: function, Items: []*expr.Node{value}}}
		testcase.Return = suite.ValueChannel{Expect: suite.Checked, Value: value}
		context.Testcases = append(context.Testcases, testcase)
	}
	return context
}

func echoScalars(t expr.Type, texts string) *suite.Context {
	var values []*expr.Node
	for text := range strings.SplitSeq(texts, "|") {
		values = append(values, expr.Scalar(t, text))
	}
	return Echo("echo_"+string(t), values...)
}

func echoParsed(function, codes string) *suite.Context {
	var values []*expr.Node
	for code := range strings.SplitSeq(codes, "|") {
		values = append(values, must(expr.ParseValue(code)))
	}
	return Echo(function, values...)
}

// must is for the suite's own text, which the tests read in full.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// wholeSuite has a group for each row of the table, whatever a pack declares.
func wholeSuite() []*suite.Group {
	groups := must(yamlsuite.Parse("behaviour.yaml", behaviour)).Groups
	add := func(name string, contexts ...*suite.Context) {
		groups = append(groups, &suite.Group{Name: name, Contexts: contexts})
	}
	for _, t := range expr.Types() {
		if codes, ok := collections[t]; ok {
			add("type "+string(t), echoParsed("echo_"+string(t), codes))
		} else {
			add("type "+string(t), echoScalars(t, scalars[t]))
		}
	}
	const special = "nan|inf|-inf"
	huge := strings.Repeat("1234567890", 8)
	add("awkward text", echoScalars(expr.Text, awkwardText))
	add("huge integers", echoScalars("bigint", huge+"|-"+huge))
	add("NaN and infinity", echoScalars(expr.Real, special), echoScalars("single_precision", special), echoScalars("double_precision", special))
	add("nesting", echoParsed("echo_nested", "[[1, 2], [], [-3]]"), echoParsed("echo_table", `{"a": [0.5, -1.5], "é\"": []}`))
	return groups
}

// Unsupported says why the generator's language cannot express a context, or returns "".
func Unsupported(g *render.Generator, context *suite.Context) string {
	problem := g.Unsupported(&suite.Suite{Groups: []*suite.Group{{Contexts: []*suite.Context{context}}}})
	if problem == nil {
		return ""
	}
	return strings.TrimPrefix(problem.Message, "this testcase cannot be run in "+g.Pack.Title+": ")
}

// suiteFor returns what a pack declares of the whole suite, and a row for every group of that.
// Its solution need not have the function for dialogues, which not every pack of this version knows of.
func suiteFor(g *render.Generator, solution string) (*suite.Suite, []Row) {
	unsupported := func(c *suite.Context) string {
		if ask := g.Pack.Naming.Function.Apply("ask_line"); c.HasDialogue() && !strings.Contains(solution, ask) {
			return "the solution has no " + ask
		}
		return Unsupported(g, c)
	}
	s := &suite.Suite{}
	var rows []Row
	for _, group := range wholeSuite() {
		row := Row{Name: group.Name, Outcome: NotRun}
		reason := unsupported(group.Contexts[0])
		group.Contexts = slices.DeleteFunc(group.Contexts, func(c *suite.Context) bool { return unsupported(c) != "" })
		if len(group.Contexts) == 0 {
			row.Outcome, row.Note = LeftOut, reason
		} else {
			s.Groups = append(s.Groups, group)
		}
		rows = append(rows, row)
	}
	return s, rows
}
