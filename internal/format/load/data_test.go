package load_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"tested/internal/format/load"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

// example is a suite from testdata. Each " ### " on a line is followed by something
// that the line should give: "error COLUMN: …", "warning COLUMN: …", or a part of the model.
type example struct {
	name, source string
	want         []string
}

func examples(t testing.TB) (all []example) {
	t.Helper()
	paths, err := filepath.Glob("testdata/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("no examples: %v", err)
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			e := example{name: file.Name}
			for i, line := range strings.Split(strings.TrimSuffix(string(file.Data), "\n"), "\n") {
				parts := strings.Split(line, " ### ")
				e.source += parts[0] + "\n"
				for _, want := range parts[1:] {
					e.want = append(e.want, fmt.Sprintf("%d: %s", i+1, want))
				}
			}
			all = append(all, e)
		}
	}
	return all
}

func loadText(t testing.TB, name, source string) (*suite.Suite, error) {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "oefening één")
	if err := errors.Join(os.Mkdir(dir, 0o700), os.WriteFile(filepath.Join(dir, name), []byte(source), 0o600)); err != nil {
		t.Fatal(err)
	}
	return load.Suite(dir, name)
}

func problems(t testing.TB, err error) (all []*suite.Problem) {
	t.Helper()
	var joined interface{ Unwrap() []error }
	if !errors.As(err, &joined) {
		t.Fatalf("got %#v, want joined errors", err)
	}
	for _, err := range joined.Unwrap() {
		var problem *suite.Problem
		if !errors.As(err, &problem) {
			t.Fatalf("got %#v, want a problem", err)
		}
		all = append(all, problem)
	}
	return all
}

// outcome lists a load's errors, or else its warnings and the parts of its model, each after its line.
func outcome(t testing.TB, s *suite.Suite, err error) (lines []string) {
	t.Helper()
	add := func(pos suite.Position, text string) {
		if text != "" {
			lines = append(lines, fmt.Sprintf("%d: %s", pos.Line, text))
		}
	}
	if err != nil {
		for _, problem := range problems(t, err) {
			add(problem.Pos, fmt.Sprintf("error %d: %s", problem.Pos.Column, problem.Message))
		}
		return lines
	}
	for _, problem := range s.Warnings {
		add(problem.Pos, fmt.Sprintf("warning %d: %s", problem.Pos.Column, problem.Message))
	}
	if s.Namespace != "submission" {
		add(suite.Position{Line: 1}, "Namespace:"+s.Namespace)
	}
	for _, tab := range s.Groups {
		add(tab.Pos, fields(reflect.ValueOf(*tab)))
		for _, context := range tab.Contexts {
			add(context.Pos, fields(reflect.ValueOf(*context)))
			for _, testcase := range context.Testcases {
				add(testcase.Pos, fields(reflect.ValueOf(*testcase)))
			}
		}
	}
	return lines
}

// fields shows what a struct holds beyond the defaults.
func fields(v reflect.Value) string {
	var parts []string
	for field, value := range v.Fields() {
		if value.IsZero() || slices.Contains([]string{"Pos", "Contexts", "Testcases"}, field.Name) {
			continue
		}
		switch text := show(value); {
		case text == "{}" && value.Kind() != reflect.Pointer, field.Name == "RoundTo" && value.Int() == suite.DefaultRoundTo:
		case field.Name == "Expect":
			parts = append(parts, [...]string{suite.Ignored: "ignored", suite.Checked: "checked"}[value.Int()])
		case field.Anonymous:
			parts = append(parts, fields(value))
		case value.Kind() == reflect.Bool:
			parts = append(parts, field.Name)
		default:
			parts = append(parts, field.Name+":"+text)
		}
	}
	return strings.Join(parts, " ")
}

func show(v reflect.Value) string {
	if n, ok := v.Interface().(*expr.Node); ok && n.Kind == expr.Literal && n.Items == nil && n.Pairs == nil && n.Label == "" {
		return fmt.Sprintf("%s(%s)", n.Type, n.Text)
	}
	var parts []string
	switch v.Kind() {
	case reflect.Pointer:
		return show(v.Elem())
	case reflect.Struct:
		return "{" + strings.TrimPrefix(fields(v), "Kind:literal ") + "}"
	case reflect.Slice:
		for _, item := range v.Seq2() {
			parts = append(parts, show(item))
		}
	case reflect.Map:
		for key, value := range v.Seq2() {
			parts = append(parts, show(key)+":"+show(value))
		}
		slices.Sort(parts)
	default:
		return strings.ReplaceAll(fmt.Sprint(v.Interface()), "\n", `\n`)
	}
	return "[" + strings.Join(parts, " ") + "]"
}

func TestExamples(t *testing.T) {
	savedAs := map[string]func(string) string{
		"clean":   func(source string) string { return source },
		"windows": func(source string) string { return "\ufeff" + strings.ReplaceAll(source, "\n", "\r\n") },
	}
	for _, e := range examples(t) {
		for style, save := range savedAs {
			t.Run(e.name+"/"+style, func(t *testing.T) {
				s, err := loadText(t, e.name, save(e.source))
				got := outcome(t, s, err)
				for _, line := range e.want {
					if i := slices.Index(got, line); i >= 0 {
						got = slices.Delete(got, i, i+1)
					} else {
						t.Errorf("missing %s", line)
					}
				}
				for _, line := range got {
					t.Errorf("unexpected %s", line)
				}
			})
		}
	}
}
