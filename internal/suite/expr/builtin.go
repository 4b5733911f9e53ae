package expr

import "slices"

// The functions that work on the submission's values unless it defines them itself.
const (
	ListFunction       = "list"
	IsInstanceFunction = "isinstance"
)

// Builtins lists their names.
var Builtins = []string{"str", "len", ListFunction, "next", IsInstanceFunction}

// fitsBuiltin reports whether a call has the name and the arguments of a built-in function.
func fitsBuiltin(call *Node) bool {
	if call.Exact || len(call.Items) == 0 || call.Items[len(call.Items)-1].Label != "" || call.Items[0].Kind == Lambda {
		return false
	}
	if call.Name == IsInstanceFunction {
		return len(call.Items) == 2 && call.Items[1].Kind == Class
	}
	return len(call.Items) == 1 && slices.Contains(Builtins, call.Name)
}

// settleBuiltin leaves a call to the submission if the suite supplies its whole argument, as in len([1, 2]).
// That asks for a function of the student's, which the language's own must not stand in for.
func (n *Node) settleBuiltin(isSupplied func(variable string) bool) {
	if n.Builtin && n.Name != ListFunction && n.Name != IsInstanceFunction && n.Items[0].supplied(isSupplied) {
		n.Builtin = false
	}
}

// supplied reports whether an expression gets its value without the submission.
func (n *Node) supplied(isSupplied func(variable string) bool) bool {
	for part := range n.All() {
		if part.Kind != Literal && part.Kind != Operation && (part.Kind != Variable || !isSupplied(part.Name)) {
			return false
		}
	}
	return true
}

func noVariable(string) bool { return false }

// HasFields reports whether an expected value names the fields of an object anywhere.
func (n *Node) HasFields() bool {
	for part := range n.All() {
		if part.Type == Fields {
			return true
		}
	}
	return false
}
