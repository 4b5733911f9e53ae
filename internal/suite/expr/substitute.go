package expr

// With returns a copy of n in which the named variables are these values.
func (n *Node) With(values map[string]*Node) *Node {
	if n == nil {
		return nil
	}
	if value := values[n.Name]; n.Kind == Variable && value != nil {
		replaced := *value
		replaced.Label = n.Label
		return &replaced
	}
	copied := *n
	copied.Receiver, copied.Value, copied.Items, copied.Pairs = n.Receiver.With(values), n.Value.With(values), nil, nil
	for _, item := range n.Items {
		copied.Items = append(copied.Items, item.With(values))
	}
	for _, pair := range n.Pairs {
		copied.Pairs = append(copied.Pairs, Pair{pair.Key.With(values), pair.Value.With(values)})
	}
	copied.settleBuiltin(noVariable)
	return &copied
}
