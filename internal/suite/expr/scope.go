package expr

// Scope holds the variables that a context has assigned so far, of those whose
// names would otherwise be taken for a class or a global of the submission.
type Scope struct {
	assigned map[string]bool
	// supplied holds the variables whose values come from the suite, and have not been handed to the submission.
	supplied map[string]bool
}

// Resolve makes variables of such names in the context's next statement, which must be newly parsed.
func (s *Scope) Resolve(statement *Node) {
	if statement == nil {
		return
	}
	if s.assigned != nil {
		for n := range statement.All() {
			if (n.Kind == Class || n.Kind == Constant && n.Exact) && s.assigned[n.Name] {
				n.Kind = Variable
			}
		}
	}
	s.settleBuiltins(statement)
	if target := statement.Target; target != nil && target.Kind == Variable && (target.Exact || startsUpper(target.Name)) {
		if s.assigned == nil {
			s.assigned = map[string]bool{}
		}
		s.assigned[target.Name] = true
	}
}

func (s *Scope) settleBuiltins(statement *Node) {
	isSupplied := func(variable string) bool { return s.supplied[variable] }
	for n := range statement.All() {
		if n.Builtin && !fitsBuiltin(n) {
			n.Builtin = false
		}
		n.settleBuiltin(isSupplied)
	}
	if target := statement.Target; target != nil && target.Kind == Variable && statement.Value.supplied(isSupplied) {
		if s.supplied == nil {
			s.supplied = map[string]bool{}
		}
		s.supplied[target.Name] = true
		return
	}
	// The student's own len may be asked twice of the same variable.
	if statement.Kind == Call && statement.Receiver == nil && fitsBuiltin(statement) && statement.Items[0].supplied(isSupplied) {
		return
	}
	for n := range statement.All() {
		if n.Kind == Variable {
			delete(s.supplied, n.Name)
		}
	}
}
