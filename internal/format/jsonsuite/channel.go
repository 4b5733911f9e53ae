package jsonsuite

import (
	"tested/internal/format/document"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

var (
	outputShape    = strict("the expected output", "stdout", "stderr", "file", "exception", "result", "exit_code")
	fileShape      = lenient("a map with text", "content", "path", "data", "type")
	sourceShape    = strict("a file's content", "path", "display_override")
	textShape      = lenient("expected text", "content", "path", "data", "type", "oracle", "evaluator", "show_expected")
	filesShape     = lenient("a map of expected files", "files", "expected_path", "actual_path", "oracle", "evaluator", "show_expected")
	resultShape    = lenient("an expected result", "value", "oracle", "evaluator", "show_expected")
	raisedShape    = lenient("an expected exception", "exception", "oracle", "evaluator", "show_expected")
	exceptionShape = strict("an exception", "message", "types")
	exitShape      = lenient("an expected exit code", "value", "show_expected")

	builtinShape       = strict("an oracle", "type", "name", "options")
	customShape        = strict("a custom check", "type", "function", "arguments", "languages")
	specificShape      = lenient("a specific check", "type", "functions", "evaluators", "arguments")
	resultOptionsShape = lenient("a map of options", "stringsAsText")
)

func (r reader) output(t *suite.Testcase, n *document.Node) {
	if !r.object(n, outputShape) {
		return
	}
	t.Stdout = r.textChannel(n.Get("stdout"))
	t.Stderr = r.textChannel(n.Get("stderr"))
	t.Files = r.fileChannel(n.Get("file"))
	t.Exception = r.exceptionChannel(n.Get("exception"))
	t.Return = r.valueChannel(n.Get("result"))
	if exit := n.Get("exit_code"); r.expectation(exit, exitShape) == suite.Checked {
		t.ExitCode = new(r.Int(exit.Get("value")))
	}
}

// expectation tells the words "none" and "ignored" from a map of the given shape.
func (r reader) expectation(n *document.Node, shape document.Shape) suite.Expectation {
	switch {
	case n.Is(document.Text):
		if r.Choice(n, "none", "ignored") == "ignored" {
			return suite.Ignored
		}
	case r.object(n, shape):
		return suite.Checked
	}
	return suite.Empty
}

func (r reader) content(n *document.Node, shape document.Shape) suite.Content {
	r.Exclude(n, "content", "data")
	switch content := r.Need(n, shape, "content", "data"); {
	case n.Get("data") != nil && n.Get("type").IsWord("file"):
		return suite.Content{Source: r.Path(content)}
	case n.Get("content").Is(document.Map):
		r.object(content, sourceShape)
		return suite.Content{Source: r.Path(r.Need(content, sourceShape, "path"))}
	default:
		return suite.Content{Text: r.Data(content)}
	}
}

func (r reader) file(n *document.Node) suite.File {
	if !r.object(n, fileShape) {
		return suite.File{}
	}
	return suite.File{Path: r.Path(n.Get("path")), Content: r.content(n, fileShape)}
}

// placedFile reads a file that must have a path.
func (r reader) placedFile(n *document.Node) suite.File {
	file := r.file(n)
	if n.Kind == document.Map {
		r.Need(n, fileShape, "path")
	}
	return file
}

// oracle is how a channel is judged: by a check, or else by the built-in oracle with these options.
type oracle struct {
	options  *document.Node
	custom   *suite.CustomCheck
	specific map[string]suite.SpecificCheck
}

// oracle reads that of a channel, which allows the given types beside "builtin".
func (r reader) oracle(channel *document.Node, types ...string) oracle {
	n := channel.Get("oracle", "evaluator")
	if n == nil {
		return oracle{}
	}
	kind := n.Get("type")
	if kind == nil {
		kind = &document.Node{Kind: document.Text, Line: n.Line, Column: n.Column, Text: "builtin"}
		if n.Get("function") != nil {
			kind.Text = "custom_check"
		} else if n.Get("functions", "evaluators") != nil {
			kind.Text = "specific"
		}
		kind.Written = kind.Text
	}
	switch r.Choice(kind, append([]string{"builtin"}, types...)...) {
	case "builtin":
		r.object(n, builtinShape)
		r.Choice(n.Get("name"), "text", "file", "value", "exception")
		return oracle{options: n.Get("options")}
	case "custom_check", "programmed":
		return oracle{custom: r.customCheck(n)}
	case "specific":
		r.object(n, specificShape)
		return oracle{specific: r.SpecificChecks(r.Need(n, specificShape, "functions", "evaluators"), n.Get("arguments"))}
	}
	return oracle{}
}

func (r reader) customCheck(n *document.Node) *suite.CustomCheck {
	r.object(n, customShape)
	check := &suite.CustomCheck{
		Arguments: document.Each(r.Reader, n.Get("arguments"), r.value),
		Languages: document.Each(r.Reader, n.Get("languages"), r.Language),
	}
	if function := r.Need(n, customShape, "function"); r.object(function, document.FunctionShape) {
		check.Function = r.Function(function, document.FunctionShape)
	}
	return check
}

func (r reader) textChannel(n *document.Node) suite.TextChannel {
	channel := suite.TextChannel{Expect: r.expectation(n, textShape)}
	if channel.Expect == suite.Checked {
		oracle := r.oracle(n, "custom_check", "programmed")
		channel.Content, channel.Custom = r.content(n, textShape), oracle.custom
		channel.Options = r.Options(oracle.options, document.TextOptionsShape, document.DefaultOptions()).TextOptions
	}
	return channel
}

func (r reader) fileChannel(n *document.Node) (channel suite.FileChannel) {
	if r.expectation(n, filesShape) != suite.Checked {
		return channel
	}
	oracle := r.oracle(n, "custom_check", "programmed")
	channel.Custom = oracle.custom
	channel.Options = r.Options(oracle.options, document.FileOptionsShape, document.DefaultOptions()).TextOptions
	r.Exclude(n, "files", "expected_path")
	if source := n.Get("expected_path"); source != nil {
		path := r.Path(r.Need(n, filesShape, "actual_path"))
		channel.Expected = []suite.File{{Path: path, Content: suite.Content{Source: r.Path(source)}}}
	} else {
		channel.Expected = document.Each(r.Reader, r.Need(n, filesShape, "files"), r.placedFile)
	}
	return channel
}

func (r reader) valueChannel(n *document.Node) suite.ValueChannel {
	channel := suite.ValueChannel{Expect: r.expectation(n, resultShape)}
	if channel.Expect != suite.Checked {
		return channel
	}
	oracle := r.oracle(n, "custom_check", "programmed", "specific")
	channel.Custom, channel.Specific = oracle.custom, oracle.specific
	if r.Map(oracle.options, resultOptionsShape) {
		if asText := oracle.options.Get("stringsAsText"); asText != nil {
			channel.QuoteText = !r.Switch(asText)
		}
	}
	switch value := n.Get("value"); {
	case value != nil:
		channel.Value = r.value(value)
	case oracle.custom != nil:
		channel.Value = expr.Scalar(expr.Nothing, "")
	case oracle.specific == nil:
		r.Need(n, resultShape, "value")
	}
	return channel
}

func (r reader) exceptionChannel(n *document.Node) suite.ExceptionChannel {
	channel := suite.ExceptionChannel{Expect: r.expectation(n, raisedShape)}
	if channel.Expect != suite.Checked {
		return channel
	}
	if channel.Specific = r.oracle(n, "specific").specific; channel.Specific == nil {
		r.Need(n, raisedShape, "exception")
	}
	if exception := n.Get("exception"); r.object(exception, exceptionShape) {
		r.Need(exception, exceptionShape, "message", "types")
		channel.Types = document.ByLanguage(r.Reader, exception.Get("types"), r.Text)
		if message := exception.Get("message"); message != nil {
			channel.Message = new(r.Data(message))
		}
	}
	return channel
}
