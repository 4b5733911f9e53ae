package expr

// Scope holds the variables that a context has assigned so far, of those whose
// names would otherwise be taken for a class or a global of the submission.
type Scope struct{ assigned map[string]bool }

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
	if target := statement.Target; target != nil && target.Kind == Variable && (target.Exact || startsUpper(target.Name)) {
		if s.assigned == nil {
			s.assigned = map[string]bool{}
		}
		s.assigned[target.Name] = true
	}
}
