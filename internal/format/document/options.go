package document

import (
	"slices"

	"tested/internal/suite"
	"tested/internal/text/pyregex"
)

// The options for comparing text, values and files.
var (
	TextOptionsShape = Shape{Name: "a map of options", Lenient: true, Keys: []string{
		"ignoreWhitespace", "caseInsensitive", "tryFloatingPoint", "applyRounding", "roundTo", "hideExpected",
		"normalizeTrailingNewlines", "match", "absoluteTolerance", "relativeTolerance",
	}}
	ValueOptionsShape = Shape{Name: TextOptionsShape.Name, Keys: []string{
		"ignoreWhitespace", "caseInsensitive", "match", "absoluteTolerance", "relativeTolerance",
	}}
	FileOptionsShape = Shape{
		Name: TextOptionsShape.Name, Lenient: true,
		Keys: slices.Concat(TextOptionsShape.Keys, []string{"mode", "stripNewlines"}),
	}
)

// Options are those of the comparison, and one that the reader itself acts on.
type Options struct {
	suite.TextOptions
	// EndWithNewline adds a line end to expected text that lacks one.
	EndWithNewline bool
}

// DefaultOptions returns what holds until a suite says otherwise.
func DefaultOptions() Options {
	return Options{TextOptions: suite.TextOptions{RoundTo: suite.DefaultRoundTo}, EndWithNewline: true}
}

// Options returns the inherited options, with those of the map n in their place.
func (r *Reader) Options(n *Node, shape Shape, inherited Options) Options {
	if !r.Map(n, shape) {
		return inherited
	}
	o := inherited
	switches := map[string]*bool{
		"ignoreWhitespace": &o.IgnoreWhitespace, "caseInsensitive": &o.CaseInsensitive,
		"tryFloatingPoint": &o.TryFloatingPoint, "applyRounding": &o.ApplyRounding, "hideExpected": &o.HideExpected,
		"normalizeTrailingNewlines": &o.EndWithNewline, "stripNewlines": &o.StripNewlines,
	}
	for _, pair := range n.Pairs {
		switch key := pair.Key.Text; {
		case !slices.Contains(shape.Keys, key):
		case key == "roundTo":
			o.RoundTo = r.Int(pair.Value)
		case key == "match":
			matches := []string{
				suite.MatchExactly: "exact", suite.MatchRegex: "regex", suite.MatchContains: "contains", suite.MatchAnyOrder: "anyOrder",
				suite.MatchAnything: "anything",
			}
			o.Match = suite.Match(max(slices.Index(matches, r.Choice(pair.Value, matches...)), 0))
		case key == "absoluteTolerance":
			o.Tolerance.Absolute = r.amount(pair.Value, 0, 1e300, "0 or more")
		case key == "relativeTolerance":
			o.Tolerance.Relative = r.amount(pair.Value, 0, 1e300, "0 or more")
		case key == "mode":
			o.ByLine = r.Choice(pair.Value, "full", "line") == "line"
		default:
			*switches[key] = r.Switch(pair.Value)
		}
	}
	return o
}

// CheckPattern notes it if the text, which stands at n, is to be a regular expression and is none.
func (r *Reader) CheckPattern(n *Node, text string, options suite.TextOptions) {
	if options.Match != suite.MatchRegex {
		return
	}
	if _, err := pyregex.Compile(text); err != nil {
		r.Errorf(n, "%v", err)
	}
}

// Switch reads an option that is on or off. Existing suites get away with any value there.
func (r *Reader) Switch(n *Node) bool {
	if n.Kind != Boolean {
		r.Warnf(n, "got %v, want true or false; it counts as %t", n, n.Truthy())
	}
	return n.Truthy()
}
