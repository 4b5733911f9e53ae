package document

import (
	"cmp"
	"regexp"
	"strconv"
	"sync"
	"time"

	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/text/spell"
)

// The parts of a suite that the formats spell alike.
var (
	MessageShape  = Shape{Name: "a description", Keys: []string{"description", "format"}, Lenient: true}
	LinkShape     = Shape{Name: "a link", Keys: []string{"name", "url"}, Lenient: true}
	FunctionShape = Shape{Name: "a check function", Keys: []string{"file", "name"}, Lenient: true}
)

// Scripts are often named with a hyphen or dot, and neither can start other code.
// Its Unicode classes are slow to compile, and few suites have a namespace.
var namespaceSyntax = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[\pL\pN_][\pL\pM\pN_]*([-.][\pL\pM\pN_]+)*$`)
})

// Namespace reads the name of the submission.
func (r *Reader) Namespace(n *Node) string {
	const longest = 200
	name := r.Text(n)
	if name != "" && (len(name) > longest || !namespaceSyntax().MatchString(name)) {
		r.Mismatch(n, "a short name of letters, digits and underscores")
	}
	return cmp.Or(name, "submission")
}

// Tab reads what the map n says about showing a tab.
func (r *Reader) Tab(n, name *Node) *suite.Group {
	return &suite.Group{
		Pos:        r.Pos(n),
		Name:       r.Text(name),
		Hidden:     r.Bool(n.Get("hidden")),
		Permission: r.Choice(n.Get("permission"), "student", "staff", "zeus"),
	}
}

// Limits returns the inherited limits, with those of the map n in their place.
func (r *Reader) Limits(n *Node, inherited suite.Limits) suite.Limits {
	if limit := n.Get("time_limit"); limit != nil {
		seconds := r.amount(limit, 0.001, 1e6, "seconds, from 0.001 to 1000000")
		inherited.Time = time.Duration(seconds * float64(time.Second)).Round(time.Microsecond)
	}
	if limit := n.Get("memory_limit"); limit != nil {
		inherited.Memory = int64(r.amount(limit, 1, 1e15, "bytes, from 1 to 10^15"))
	}
	return inherited
}

func (r *Reader) amount(n *Node, least, most float64, unit string) float64 {
	if value, err := strconv.ParseFloat(n.Text, 64); err == nil && least <= value && value <= most {
		return value
	}
	r.Mismatch(n, "a number of "+unit)
	return 0
}

// Message reads a testcase's description: text, or a map with a format.
func (r *Reader) Message(n *Node) suite.Message {
	switch {
	case n == nil:
		return suite.Message{}
	case n.Kind != Map:
		return suite.Message{Format: "text", Text: r.Text(n)}
	}
	r.Map(n, MessageShape)
	return suite.Message{Format: cmp.Or(r.Text(n.Get("format")), "text"), Text: r.Text(r.Need(n, MessageShape, "description"))}
}

// Link reads a map with a file's name and address.
func (r *Reader) Link(n *Node) suite.Link {
	if !r.Map(n, LinkShape) {
		return suite.Link{}
	}
	return suite.Link{Name: r.Text(r.Need(n, LinkShape, "name")), URL: r.Text(r.Need(n, LinkShape, "url"))}
}

// MediaLinks returns a link for each file that the exercise holds.
func MediaLinks(files ...suite.File) (links []suite.Link) {
	for _, file := range files {
		if file.Source != "" {
			links = append(links, suite.Link{Name: file.Path, URL: "media/" + file.Source})
		}
	}
	return links
}

// Function reads the keys "file" and "name" of a map whose shape is already checked.
func (r *Reader) Function(n *Node, shape Shape) suite.Function {
	return suite.Function{
		Pos:  r.Pos(n),
		File: r.Path(r.Need(n, shape, "file")),
		Name: cmp.Or(r.Name(n.Get("name")), "evaluate"),
	}
}

// SpecificChecks reads a check function for each language, and the arguments of some.
func (r *Reader) SpecificChecks(functions, arguments *Node) map[string]suite.SpecificCheck {
	checks := ForSomeLanguage(r, functions, func(n *Node) suite.SpecificCheck {
		if !r.Map(n, FunctionShape) {
			return suite.SpecificCheck{}
		}
		return suite.SpecificCheck{Function: r.Function(n, FunctionShape)}
	})
	for language, code := range ByLanguage(r, arguments, func(n *Node) []string { return Each(r, n, r.Text) }) {
		if check, ok := checks[language]; ok {
			check.Arguments = code
			checks[language] = check
		} else {
			r.Errorf(cmp.Or(arguments.Key(language), arguments), "there are arguments for %q, but no function", language)
		}
	}
	return checks
}

// Bounded returns the value that was read from n, and notes it if that passes the limits.
func (r *Reader) Bounded(n *Node, value *expr.Node) *expr.Node {
	if err := value.CheckLimits(); err != nil {
		r.Errorf(n, "%v", err)
	}
	return value
}

// TypeHint ends a message about an unknown type with the nearest of ours and of others, all after prefix.
func TypeHint(word, prefix string, others ...string) string {
	// Other languages' names are too far from ours for the spell checker.
	familiar := map[string]string{
		"int": "integer", "float": "real", "double": "double_precision", "str": "text", "bool": "boolean", "dict": "map",
	}
	if meant, ok := familiar[word]; ok {
		word = meant
	}
	for _, t := range expr.Types() {
		others = append(others, string(t))
	}
	if nearest := spell.Nearest(word, others); nearest != "" {
		return `; did you mean "` + prefix + nearest + `"?`
	}
	return ""
}
