package jinja_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"tested/internal/text/jinja"
)

func render(text string) (string, error) {
	others := map[string]string{
		"part":   "part of {{ name }}\n",
		"macros": "\n{% macro bold(x) %}**{{ x }}**{% endmacro %}\n{% macro bad() %}{{ fail() }}{% endmacro %}",
		"base":   "<{% block body %}{% endblock %}>",
		"broken": "\n\n{{ 1 + }}",
		"open":   "\n{# ",
	}
	e := &jinja.Environment{
		Variables: map[string]any{"name": "Ada"},
		Functions: map[string]jinja.Function{
			"show": func(arguments []any) (any, error) { return fmt.Sprintf("%q", arguments), nil },
			"fail": func([]any) (any, error) { return nil, errors.New("no") },
			"object": func([]any) (any, error) {
				return jinja.Object{Text: "whole", Attributes: map[string]string{"part": "a part"}}, nil
			},
		},
		Find: func(name, _ string) (string, string, error) {
			if others[name] == "" {
				return "", "", errors.New("there is no " + name)
			}
			return name, others[name], nil
		},
	}
	var out strings.Builder
	err := e.Render(&out, "main", text)
	return out.String(), err
}

func TestReadsWhatJinjaReads(t *testing.T) {
	for text, want := range map[string]string{
		"  _a_ $$\\frac{a}{b}$$ \t\n\n":                       "  _a_ $$\\frac{a}{b}$$ \t\n\n",
		`{{ show("a", ("b", ("c", ))) }}`:                     `["a" ["b" ["c"]]]`,
		"{{ show({'a': {'b': 'c'}, 'd': 'e',\n}) }}":          `[map["a":map["b":"c"] "d":"e"]]`,
		"{{ show(\nname,\n'a',\n) }}{{\nname\n}}":             `["Ada" "a"]Ada`,
		`{{ 'f("a\\"b\\n")' }}`:                               `f("a\"b\n")`,
		`{{ 'a\\' ~ "\d\t\'\"é\u00e9" }}`:                     "a\\\\d\t'\"éé",
		"{{ 'a'\n \"}}\" }}{# it's #}":                        "a}}",
		"{% raw %}{{ it's {# {% endraw %}{{ unknown }}":       "{{ it's {# ",
		"{%  if name == 'Ada' %}\na\n{%- endif -%}\n b":       "\nab",
		"{{ object() }}, {{ object().part | upper }}":         "whole, A PART",
		"{% include 'part' %}.":                               "part of Ada\n.",
		"{% include 'none' ignore missing %}.":                ".",
		"{% import 'macros' as m %}{{ m.bold(name) }}":        "**Ada**",
		"{% from 'macros' import bold %}{{ bold(1) }}":        "**1**",
		"{% extends 'base' %}{% block body %}a{% endblock %}": "<a>",
	} {
		if got, err := render(text); got != want || err != nil {
			t.Errorf("%s: got %q, %v, want %q", text, got, err, want)
		}
	}
}

func TestErrorsHaveTheirFileAndLine(t *testing.T) {
	for text, want := range map[string]string{
		"{{ 'a\nb' }}\n{% for x in [1] %}\n{{ fail() | upper }}{% endfor %}": "main:4: fail: no",
		"\n{{ nope() }}":         "main:2: nope is not callable",
		"\n{{ name | nope }}":    "main:2: filter 'nope' not found",
		"\n{% nope %}":           "main:2: the tag 'nope' not found",
		"\n# Title {#id}\n":      "main:2: this {# has no #}",
		"\n{{ 'a }}\n":           "main:2: a string in this tag has no closing quote",
		"\n{% raw %}\n":          "main:2: this {% raw %} has no {% endraw %}",
		"\n{{ show(a=1) }}":      "main:2: show: got a named argument",
		"\n{% include 'none' %}": "main:2: there is no none",
		"{% include 'part' %}{% include 'broken' %}": "broken:3: expected either a number",
		"{% include 'open' %}":                       "open:2: this {# has no #}",
		"{% import 'macros' as m %}{{ m.bad() }}":    "macros:3: fail: no",
	} {
		if _, err := render(text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}
