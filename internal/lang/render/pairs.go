package render

// PairKeys lists the keys of a map.
func (t *Term) PairKeys() []*Term {
	terms := make([]*Term, len(t.Pairs))
	for i, pair := range t.Pairs {
		terms[i] = pair.Key
	}
	return terms
}

// PairValues lists the values of a map.
func (t *Term) PairValues() []*Term {
	terms := make([]*Term, len(t.Pairs))
	for i, pair := range t.Pairs {
		terms[i] = pair.Value
	}
	return terms
}
