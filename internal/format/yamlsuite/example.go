package yamlsuite

import "tested/internal/format/document"

// example reports whether the context or testcase n is one for the statement.
func (r reader) example(n *document.Node, s scope) bool {
	marked := s.example
	if own := n.Get("example"); own != nil {
		if marked = r.Bool(own); marked && s.secret {
			r.Errorf(n.Key("example"), "a secret test cannot be an example, since the statement would show it")
		}
	}
	if marked && n.Get("random") != nil {
		r.Errorf(n.Key("random"), "a random test cannot be an example, since it has no values to show")
	}
	return marked
}
