package render

import "tested/internal/lang/pack"

// ForStatements is New with the pack's statement/ laid over its templates. No judgement pays for parsing those.
func ForStatements(p *pack.Pack, namespace string) (*Generator, error) {
	return newGenerator(p, namespace, "templates", "statement")
}

// Optional fills in a template that a pack need not have. Without it, the text is empty.
func (g *Generator) Optional(name string, data any) (string, error) {
	if !g.defines(name) {
		return "", nil
	}
	return g.include(name, data)
}
