package oracle

import (
	"slices"
	"strings"

	"tested/internal/suite"
	"tested/internal/text/compare"
	"tested/internal/text/pyregex"
	"tested/internal/text/textio"
)

// isLoose reports whether options ask for more than the comparison that suites have by default.
func isLoose(options suite.TextOptions) bool {
	return options.Match != suite.MatchExactly || options.Tolerance != compare.Tolerance{}
}

// matches compares text by a suite's chosen match and tolerance. An error means that the pattern is broken, or too slow to tell.
func matches(expected, actual string, options suite.TextOptions) (bool, error) {
	if options.IgnoreWhitespace {
		expected, actual = strings.TrimRightFunc(expected, textio.IsSpace), strings.TrimRightFunc(actual, textio.IsSpace)
	}
	if options.Match == suite.MatchRegex {
		pattern, err := pyregex.CompileWhole(expected, options.CaseInsensitive)
		if err != nil {
			return false, err
		}
		line, err := pattern.Find(actual)
		return line > 0, err
	}
	if options.CaseInsensitive {
		expected, actual = strings.ToLower(expected), strings.ToLower(actual)
	}
	switch options.Match {
	case suite.MatchAnything:
		return true, nil
	case suite.MatchContains:
		return strings.Contains(actual, expected), nil
	case suite.MatchAnyOrder:
		if !aboutAsManyLines(expected, actual) {
			return false, nil
		}
		want, got := sortedLines(expected, options), sortedLines(actual, options)
		if options.Tolerance == (compare.Tolerance{}) {
			return slices.Equal(want, got), nil
		}
		return options.Tolerance.WithinAnyOrder(want, got), nil
	default:
		return expected == actual || options.Tolerance != compare.Tolerance{} && options.Tolerance.Within(expected, actual), nil
	}
}

func sortedLines(text string, options suite.TextOptions) []string {
	options.StripNewlines = true
	all := lines(text, options)
	if options.IgnoreWhitespace {
		for i := range all {
			all[i] = strings.TrimRightFunc(all[i], textio.IsSpace)
		}
	}
	slices.Sort(all)
	return all
}

// looseness returns the keys of the messages that tell a student how a text was compared.
func looseness(options suite.TextOptions) []string {
	var keys []string
	if key := map[suite.Match]string{suite.MatchRegex: "match.regex", suite.MatchContains: "match.contains", suite.MatchAnyOrder: "match.order"}[options.Match]; key != "" {
		keys = append(keys, key)
	}
	if options.Tolerance != (compare.Tolerance{}) {
		keys = append(keys, "match.tolerance")
	}
	return keys
}
