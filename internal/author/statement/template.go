package statement

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"tested/internal/author/exercise"
	"tested/internal/format/load"
	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/suite"
	"tested/internal/text/jinja"
)

// template is all that it takes to render one, in a form that can be sent to another process.
type template struct {
	Path, Text string
	Languages  suite.Languages
	Packs      []string
	// Dir is the exercise's folder.
	Course, Dir string
	// Suite is a path below Resources, or empty if the exercise has none.
	Resources, Suite string
}

// rendered is what comes of a template.
type rendered struct {
	Text     string
	Blocks   []Block
	Problems []*suite.Problem
}

func (r rendered) err() error {
	list := make([]error, len(r.Problems))
	for i, problem := range r.Problems {
		list[i] = problem
	}
	return errors.Join(list...)
}

// writer writes the parts of a statement that depend on its languages.
type writer struct {
	template
	code *render.Generator
	// suite is nil if the exercise has none.
	suite *suite.Suite
	words vocabulary
	// fences has the place of each special block in the templates, by the number in its mark.
	fences []suite.Position
	blocks []Block
}

func (t template) render() rendered {
	w := &writer{template: t, words: vocabularyOf(t.Languages.Natural)}
	text, err := w.write()
	if inTemplate, ok := errors.AsType[*jinja.Error](err); ok {
		// A fault in an example lies in the suite.
		if _, placed := errors.AsType[*suite.Problem](err); !placed {
			err = suite.Problemf(suite.Position{File: inTemplate.File, Line: inTemplate.Line}, "%v", inTemplate.Err)
		}
	}
	if err != nil {
		return rendered{Problems: exercise.Problems(err, t.Path)}
	}
	return rendered{Text: text, Blocks: w.blocks}
}

func (w *writer) write() (string, error) {
	if err := w.load(); err != nil {
		return "", err
	}
	environment := &jinja.Environment{
		Variables: map[string]any{"programming_language": w.code.Pack.Name, "natural_language": w.Languages.Natural},
		Functions: w.functions(), Find: w.find, Edit: w.markFences,
	}
	var out boundedText
	if err := environment.Render(&out, w.Path, w.Text); err != nil || out.full {
		return "", cmp.Or(out.err(), err)
	}
	text, err := w.replaceBlocks(withBackticks(out.text.String()))
	if err == nil && len(text) > MaxFile {
		err = errTooLong
	}
	return text, err
}

func (w *writer) load() error {
	language, err := pack.Library{Dirs: w.Packs}.Load(w.Languages.Programming)
	if err != nil {
		return err
	}
	namespace := defaultNamespace
	if w.Suite != "" {
		if w.suite, err = readSuite(course{w.Course}, w.Resources, w.Suite, w.Languages); err != nil {
			return err
		}
		namespace = cmp.Or(w.suite.Namespace, namespace)
	}
	w.code, err = render.ForStatements(language, namespace)
	return err
}

const defaultNamespace = "submission"

// suiteOf names an exercise's suite. The name is empty if there is none, or if a hook has yet to make it.
func suiteOf(e *exercise.Exercise) (resources, name string) {
	resources, name, err := e.FindSuite("")
	if err == nil && e.Format == nil && exists(filepath.Join(resources, name)) {
		return resources, name
	}
	// Blocks may name files all the same.
	if resources = filepath.Join(e.Dir, "evaluation"); !exists(resources) {
		resources = e.Dir
	}
	return resources, ""
}

func readSuite(c course, resources, name string, languages suite.Languages) (*suite.Suite, error) {
	file, err := c.open(filepath.Join(resources, name))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	s, err := load.SuiteFor(resources, name, languages)
	return s, exercise.Below(resources, err)
}

// find looks for a file beside the template that names it, in the exercise's folder and at the top of the course.
func (w *writer) find(name, from string) (path, text string, err error) {
	if filepath.IsAbs(name) {
		return "", "", fmt.Errorf("cannot read %q: want a relative path within the course", name)
	}
	var refused error
	for _, dir := range []string{filepath.Dir(from), w.Dir, w.Course} {
		path = filepath.Join(dir, name)
		if text, err = (course{w.Course}).read(path); err == nil {
			return path, text, nil
		} else if dir == filepath.Dir(from) && !errors.Is(err, fs.ErrNotExist) {
			refused = fmt.Errorf("cannot read %q: %w", name, errors.Unwrap(err))
		}
	}
	return "", "", cmp.Or(refused, fmt.Errorf("there is no %q beside the template, in the exercise or at the top of the course", name))
}

var errTooLong = fmt.Errorf("the statement is longer than %d MiB", MaxFile>>20)

// boundedText refuses to grow past MaxFile.
type boundedText struct {
	text strings.Builder
	full bool
}

func (b *boundedText) Write(data []byte) (int, error) {
	if b.full = b.full || b.text.Len()+len(data) > MaxFile; b.full {
		return 0, errTooLong
	}
	return b.text.Write(data)
}

func (b *boundedText) err() error {
	if b.full {
		return errTooLong
	}
	return nil
}
