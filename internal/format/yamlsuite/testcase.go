package yamlsuite

import (
	"strings"

	"tested/internal/format/document"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

func (r reader) testcase(n *document.Node, s scope) *suite.Testcase {
	t := &suite.Testcase{
		Pos:         r.Pos(n),
		Description: r.Message(n.Get("description")),
		Arguments:   document.Each(r.Reader, n.Get("arguments"), r.Text),
		Stdin:       r.stdin(n.Get("stdin")),
		Dialogue:    r.dialogue(n, s.stdout),
		Links:       s.links,
		Example:     r.example(n, s),
		Hint:        r.Message(n.Get("hint")),
		Stdout:      r.textChannel(n.Get("stdout"), s.stdout),
		Stderr:      r.textChannel(n.Get("stderr"), s.stderr),
		Exception:   r.exception(n.Get("exception")),
		Return:      suite.ValueChannel{Expect: suite.Ignored},
	}
	if code := n.Get("expression", "statement"); code != nil {
		r.code(t, code, s.language)
		r.result(t, n, s)
	} else {
		r.Unused(n, "without an expression", "return")
	}
	if files := n.Get("input_files"); files != nil {
		t.InputFiles = document.Each(r.Reader, files, func(n *document.Node) suite.File { return r.file(n, "path") })
		t.Links = document.MediaLinks(t.InputFiles...)
	}
	switch r.choose(n, "output_files", "file") {
	case "output_files":
		t.Files = r.fileChannel(n.Get("output_files"), s.outputFiles)
	case "file":
		t.Files = r.fileChannel(n.Get("file"), s.file)
	}
	if code := n.Get("exit_code"); code != nil {
		t.ExitCode = new(r.Int(code))
	}
	r.random(t, n, s)
	return t
}

func (r reader) code(t *suite.Testcase, n *document.Node, language string) {
	switch {
	case n.Kind == document.Map:
		t.Code = document.ForSomeLanguage(r.Reader, n, r.Text)
	case n.Kind == document.List:
		r.Mismatch(n, "code, or a map from languages to code; if this is code, put it in single quotes")
	case n.Kind == document.Null:
		r.Mismatch(n, "code, or a map from languages to code")
	case language != "":
		t.Code = map[string]string{language: r.Text(n)}
	default:
		t.Statement = r.parsed(n, true, func(code string, names expr.Names) (*expr.Node, error) {
			statement, comment, err := expr.ParseWith(code, names)
			if t.Description == (suite.Message{}) {
				t.Comment = comment
			}
			return statement, err
		})
	}
}

// result reads what the code of the testcase n should return, and refuses other inputs beside that code.
func (r reader) result(t *suite.Testcase, n *document.Node, s scope) {
	r.Exclude(n, "expression", "statement")
	r.Exclude(n, "expression", "arguments")
	r.Exclude(n, "statement", "arguments")
	switch expected := n.Get("return"); {
	case expected == nil && n.Get("statement") != nil:
		r.Exclude(n, "statement", "stdin")
	case t.Statement == nil || t.Statement.Kind != expr.Assignment:
		t.Return = r.valueChannel(expected, s.value)
	case expected != nil && expected.Kind != document.Null:
		r.Errorf(n.Key("return"), "an assignment returns nothing")
	}
}

func (r reader) stdin(n *document.Node) *suite.File {
	switch {
	case n == nil:
		return nil
	case n.Kind == document.Map:
		return new(r.file(n))
	}
	return &suite.File{Content: suite.Content{Text: endLine(r.Text(n))}}
}

// file reads a map with a path or content, or both.
func (r reader) file(n *document.Node, required ...string) suite.File {
	if !r.Map(n, fileShape) {
		return suite.File{}
	}
	for _, key := range required {
		r.Need(n, fileShape, key)
	}
	if len(required) == 0 {
		r.Need(n, fileShape, "content", "path")
	}
	file := suite.File{Path: r.Path(n.Get("path"))}
	switch content := n.Get("content"); {
	case content == nil:
		file.Source = file.Path
	case content.Tag == "!path":
		file.Source = r.Path(content)
	default:
		file.Text = endLine(r.Text(content))
	}
	return file
}

func endLine(text string) string {
	if text == "" || strings.HasSuffix(text, "\n") {
		return text
	}
	return text + "\n"
}
