package oracle

import (
	"errors"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tested/feedback"
	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/text/textio"
)

// compareText sets a test's status. A number that was compared as such is shown as it was compared.
func compareText(test *feedback.Test, options suite.TextOptions) {
	// The submission's line ends have been made the same.
	expected := textio.Newlines(test.Expected)
	if options.ByLine {
		test.Status = statusOf(aboutAsManyLines(expected, test.Generated) && slices.EqualFunc(lines(expected, options), lines(test.Generated, options), func(a, b string) bool {
			same, _ := sameText(a, b, options)
			return same
		}))
		return
	}
	same, number := sameText(expected, test.Generated, options)
	if test.Status = statusOf(same); number != "" {
		test.Expected = number
	}
}

// aboutAsManyLines spares splitting a flood of output. The last line of either text may lack its end.
func aboutAsManyLines(a, b string) bool {
	more := strings.Count(a, "\n") - strings.Count(b, "\n")
	return -1 <= more && more <= 1
}

func lines(text string, options suite.TextOptions) []string {
	var all []string
	for line := range strings.Lines(text) {
		if options.StripNewlines {
			line = strings.TrimSuffix(line, "\n")
		}
		all = append(all, line)
	}
	return all
}

// sameText also returns the expected number, if the texts were compared as numbers.
func sameText(expected, actual string, options suite.TextOptions) (bool, string) {
	if options.TryFloatingPoint {
		want, wantsNumber := parseNumber(expected)
		if got, isNumber := parseNumber(actual); wantsNumber && isNumber {
			if options.ApplyRounding {
				want, got = round(want, options.RoundTo), round(got, options.RoundTo)
			}
			return closeEnough(want, got), expr.FormatReal(want)
		}
	}
	if options.IgnoreWhitespace {
		// Existing suites count on leading whitespace being compared.
		expected, actual = strings.TrimRightFunc(expected, textio.IsSpace), strings.TrimRightFunc(actual, textio.IsSpace)
	}
	return expected == actual || options.CaseInsensitive && strings.EqualFold(expected, actual), ""
}

// numberSyntax is what Python's float accepts, which Go's parser goes beyond and falls short of.
var numberSyntax = sync.OnceValue(func() *regexp.Regexp {
	const digits = `\d+(_\d+)*`
	return regexp.MustCompile(`(?i)^[+-]?(inf|infinity|nan|(` + digits + `(\.(` + digits + `)?)?|\.` + digits + `)(e[+-]?` + digits + `)?)$`)
})

func parseNumber(text string) (float64, bool) {
	text = strings.TrimFunc(text, textio.IsSpace)
	if !numberSyntax().MatchString(text) {
		return 0, false
	}
	if strings.EqualFold(strings.TrimLeft(text, "+-"), "nan") {
		return math.NaN(), true
	}
	number, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	return number, err == nil || errors.Is(err, strconv.ErrRange)
}

// round goes by the exact decimal value, with ties to even, so 2.675 becomes 2.67.
func round(number float64, decimals int) float64 {
	// Past these, a float64 has no digits.
	decimals = max(min(decimals, 340), -308)
	if decimals < 0 {
		unit := math.Pow10(-decimals)
		return math.RoundToEven(number/unit) * unit
	}
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(number, 'f', decimals, 64), 64)
	return rounded
}

// closeEnough allows a relative error of 1e-9. NaN equals itself.
func closeEnough(a, b float64) bool {
	if a == b || math.IsNaN(a) && math.IsNaN(b) {
		return true
	}
	return !math.IsInf(a, 0) && !math.IsInf(b, 0) && math.Abs(a-b) <= 1e-9*max(math.Abs(a), math.Abs(b))
}
