package render

import (
	"fmt"
	"math/big"
	"strings"
	"text/template"

	"github.com/Masterminds/sprig/v3"

	"tested/internal/lang/pack"
)

// functions are sprig's, less those that read the environment, the network or the clock, and ours.
func (g *Generator) functions() template.FuncMap {
	functions := sprig.HermeticTxtFuncMap()
	functions["include"] = g.include
	functions["code"] = g.code
	functions["tight"] = g.tight
	functions["refuse"] = func(reason string) (string, error) { return "", refusal(reason) }
	functions["commas"] = g.commas
	functions["literal"] = g.literal
	functions["words"] = words
	functions["fits"] = fits
	functions["data"] = func() map[string]any { return g.Pack.Data }
	functions["convention"] = func(convention, name string) string { return pack.Convention(convention).Apply(name) }
	return functions
}

func (g *Generator) commas(terms []*Term) (string, error) {
	parts := make([]string, len(terms))
	for i, term := range terms {
		part, err := g.code(term)
		if err != nil {
			return "", err
		}
		if term.Label != "" {
			if part, err = g.include("named", Named{Term: term, Code: part}); err != nil {
				return "", err
			}
		}
		parts[i] = part
	}
	return strings.Join(parts, ", "), nil
}

// Named is what the template "named" gets: a named argument, and its value as code.
type Named struct {
	*Term
	Code string
}

func (g *Generator) literal(style, text string) (string, error) {
	quoting, ok := g.Pack.Quoting[style]
	if !ok {
		return "", fmt.Errorf("the manifest has no quoting style %q", style)
	}
	return quoting.Quote(text), nil
}

// fits reports whether a decimal integer fits a signed integer of so many bits.
func fits(bits int, integer string) bool {
	n, ok := new(big.Int).SetString(integer, 10)
	if ok && n.Sign() < 0 {
		n.Not(n)
	}
	return ok && n.BitLen() < bits
}
