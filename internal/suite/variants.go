package suite

// Languages is a natural and a programming language. Either may be "", for no preference.
type Languages struct{ Natural, Programming string }

// Variants tells how a suite's file depends on the languages that it is read for.
type Variants struct {
	// Chosen is what the suite was read for, if it varies.
	Chosen Languages
	// Natural and Programming list the languages that the file has variants for, as far as this reading came by them.
	Natural, Programming []string
	// ByExtension is set if the suite depends on the extension of the submission.
	ByExtension bool
	// Untranslated lists places where another natural language stood in for the chosen one.
	Untranslated []*Problem
	// Unavailable lists places without a variant for the chosen programming language, which then cannot run the suite.
	Unavailable []*Problem
}

// Serves reports whether reading the suite for these languages would give the same suite.
func (s *Suite) Serves(languages Languages) bool {
	v := s.Variants
	return (v.Natural == nil || v.Chosen.Natural == languages.Natural) &&
		(v.Programming == nil && !v.ByExtension || v.Chosen.Programming == languages.Programming)
}

// Varies reports whether the suite depends on the natural or the programming language.
func (s *Suite) Varies() bool { return s.Variants.Natural != nil || s.Variants.Programming != nil }
