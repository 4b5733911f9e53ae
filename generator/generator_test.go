package generator

import (
	"regexp"
	"testing"

	"tested/internal/lang/pack"
	"tested/internal/suite/expr"
)

func TestEveryPackNamesEveryTypeThatItHas(t *testing.T) {
	name := regexp.MustCompile(`^[\w*(\[][\w :*,<>()\[\]{}.]*$`)
	for _, language := range (pack.Library{}).Names() {
		g, err := New(language, "")
		if err != nil {
			t.Fatal(err)
		}
		for _, own := range g.render.Pack.Types.Supported {
			of := map[expr.Type][]Type{expr.Sequence: {{Name: "integer"}}, expr.Set: {{Name: "text"}}, expr.Map: {{Name: "text"}, {Name: "real"}}}
			got, err := g.Type(Type{string(own), of[own.Basic()]})
			if err != nil || !name.MatchString(got) {
				t.Errorf("%s in %s is %q, %v", own, language, got, err)
			}
		}
	}
}

func TestWrongTypesAreRefused(t *testing.T) {
	g, err := New("python", "")
	if err != nil {
		t.Fatal(err)
	}
	for _, wrong := range []Type{{Name: "number"}, {Name: "list"}, {Name: "text", Of: []Type{{Name: "char"}}}} {
		if got, err := g.Type(wrong); err == nil {
			t.Errorf("%v is %q", wrong, got)
		}
	}
}
