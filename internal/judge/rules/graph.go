package rules

import "slices"

// graph holds, for each function, those that it calls.
type graph map[string][]string

func graphOf(calls []Fact) graph {
	g := graph{}
	for _, call := range calls {
		g[call.In] = append(g[call.In], call.To...)
	}
	return g
}

// reach returns the functions that some lead to, themselves included.
func (g graph) reach(from []string) map[string]bool {
	reached := map[string]bool{}
	for todo := slices.Clone(from); len(todo) > 0; todo = todo[1:] {
		if !reached[todo[0]] {
			reached[todo[0]] = true
			todo = append(todo, g[todo[0]]...)
		}
	}
	return reached
}

// circles gives the same number to functions that lead to one another. This is Tarjan's algorithm.
func (g graph) circles() map[string]int {
	order, circle := map[string]int{}, map[string]int{}
	var open []string
	var visit func(string) int
	visit = func(function string) (earliest int) {
		order[function], open = len(order)+1, append(open, function)
		earliest, start := order[function], len(open)-1
		for _, callee := range g[function] {
			if order[callee] == 0 {
				earliest = min(earliest, visit(callee))
			} else if circle[callee] == 0 {
				earliest = min(earliest, order[callee])
			}
		}
		if earliest == order[function] {
			for _, member := range open[start:] {
				circle[member] = earliest
			}
			open = open[:start]
		}
		return earliest
	}
	for function := range g {
		if order[function] == 0 {
			visit(function)
		}
	}
	return circle
}

// recursive returns those of the calls that lead back to their own function.
func recursive(calls []Fact) []Fact {
	circle := graphOf(calls).circles()
	return only(calls, func(call Fact) bool {
		return slices.ContainsFunc(call.To, func(callee string) bool { return circle[callee] == circle[call.In] })
	})
}

func only(facts []Fact, wanted func(Fact) bool) []Fact {
	return slices.DeleteFunc(slices.Clone(facts), func(fact Fact) bool { return !wanted(fact) })
}
