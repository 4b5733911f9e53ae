// Package render turns a suite and a pack into harness files, commands and
// the text that students see for a statement or value.
//
// A pack defines one template for each kind of node and each type of literal.
// The same templates write the harness and the shown text; Term.Shown tells which.
package render

import (
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"text/template"

	"tested/internal/lang/pack"
	"tested/internal/suite/expr"
)

// Generator writes code in one language, for one namespace. It is safe for concurrent use.
type Generator struct {
	Pack *pack.Pack
	// Namespace is the suite's namespace, in the language's convention.
	Namespace string
	// Submission is the name of the student's file.
	Submission string

	// program is what the submission and the exercise define, once that is known.
	program   *Source
	templates *template.Template
	// inline holds the parsed templates of the manifest, by their text.
	inline *sync.Map
	// including counts the calls of include that are under way, in all goroutines.
	including *atomic.Int64
}

// New parses the pack's templates.
func New(p *pack.Pack, namespace string) (*Generator, error) {
	return newGenerator(p, namespace, "templates")
}

func newGenerator(p *pack.Pack, namespace string, folders ...string) (*Generator, error) {
	g := &Generator{Pack: p, Namespace: p.Naming.Namespace.Apply(namespace), inline: &sync.Map{}, including: &atomic.Int64{}}
	g.templates = template.New(p.Name).Option("missingkey=zero").Funcs(g.functions())
	for _, folder := range folders {
		files, err := p.Files(folder)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			if _, err := g.templates.New(file.Shown).Parse(file.Text); err != nil {
				return nil, err
			}
		}
	}
	return g.Named("", "")
}

// Named returns the generator for one submission, given its main file's text and its own name if that is of use.
func (g *Generator) Named(given, text string) (_ *Generator, err error) {
	named := *g
	named.Submission, err = g.Expand(g.Pack.Submission, struct {
		Namespace, Given string
		Source           *Source
	}{g.Namespace, given, g.Source(text)})
	return &named, err
}

// Show returns a statement or value as a student reads it.
func (g *Generator) Show(node *expr.Node) (string, error) {
	node, err := g.withObjectsAsText(node)
	if err != nil {
		return "", err
	}
	return g.code(g.term(node, true))
}

// code writes a term with the template for its type, its basic type or its kind.
func (g *Generator) code(t *Term) (string, error) {
	name := t.Kind
	switch {
	case t.Operator != "" && t.isReceiver:
		return g.tight(t)
	case t.Operator != "":
		return g.operation(t, expr.OrLevel)
	case t.Receiver != nil && t.Receiver.Kind == string(expr.Class):
		if name = "static"; !g.defines(name) {
			return "", refusal("the language has no static members")
		}
	case t.Kind == builtinKind:
		name = g.builtinTemplate(t.Name)
	case t.Kind == string(expr.Lambda) && !g.defines(name):
		return "", refusal("the language has no lambdas")
	case t.Kind == string(expr.Literal):
		if t.Type == string(expr.Unknown) {
			return t.Text, nil
		}
		if name = t.Type; !g.defines(name) {
			name = t.Basic
		}
	}
	return g.include(name, t)
}

func (g *Generator) defines(name string) bool { return g.templates.Lookup(name) != nil }

func (g *Generator) include(name string, data any) (string, error) {
	found := g.templates.Lookup(name)
	if found == nil {
		return "", fmt.Errorf("the pack %q defines no template %q", g.Pack.Name, name)
	}
	// Go cannot recover from a stack that overflows. Its depth is costly to learn, so it is looked at now and then.
	const lookEvery, mostFrames = 256, 50_000
	defer g.including.Add(-1)
	if g.including.Add(1)%lookEvery == 0 && runtime.Callers(mostFrames, make([]uintptr, 1)) > 0 {
		return "", endlessError{g.Pack.Name, name}
	}
	text, err := execute(found, data)
	if endless, ok := errors.AsType[endlessError](err); ok {
		return "", endless // without the thousands of calls that led to it
	}
	return text, err
}

type endlessError struct{ pack, template string }

func (e endlessError) Error() string {
	return fmt.Sprintf("the template %q of the pack %q calls itself without end", e.template, e.pack)
}

// Expand fills in a template from the manifest.
func (g *Generator) Expand(text string, data any) (string, error) {
	if !strings.Contains(text, "{{") {
		return text, nil
	}
	parsed, err := g.parseInline(text)
	if err != nil {
		return "", err
	}
	return execute(parsed, data)
}

func (g *Generator) parseInline(text string) (*template.Template, error) {
	if known, ok := g.inline.Load(text); ok {
		return known.(*template.Template), nil
	}
	parsed, err := g.templates.New(g.Pack.Name + "/pack.yaml: " + strings.ReplaceAll(text, "%", "%%")).Parse(text)
	if err == nil {
		g.inline.Store(text, parsed)
	}
	return parsed, err
}

func execute(t *template.Template, data any) (string, error) {
	var text strings.Builder
	err := t.Execute(&text, data)
	return text.String(), err
}
