package suite

import (
	"tested/internal/suite/expr"
	"tested/internal/suite/random"
	"tested/internal/text/compare"
)

// Expectation says how a channel is judged.
type Expectation int

// A channel that a testcase does not mention must stay empty.
const (
	Empty   Expectation = iota // nothing may appear
	Ignored                    // anything may appear
	Checked                    // an oracle decides
)

// TextChannel is what a testcase expects on stdout or stderr.
type TextChannel struct {
	Expect Expectation
	Content
	Options TextOptions
	Custom  *CustomCheck
}

// TextOptions tune the built-in comparison of text.
type TextOptions struct {
	IgnoreWhitespace bool
	CaseInsensitive  bool
	TryFloatingPoint bool
	ApplyRounding    bool
	// RoundTo counts decimals. Readers set it to DefaultRoundTo unless the suite gives it.
	RoundTo      int
	HideExpected bool
	// ByLine compares a file line by line; StripNewlines then leaves out the line ends.
	ByLine, StripNewlines bool
	Match                 Match
	// Tolerance, unless zero, holds for every number.
	Tolerance compare.Tolerance
}

// Match says what an expected text stands for.
type Match int

// The ways to match text.
const (
	MatchExactly  Match = iota
	MatchRegex          // a regular expression for the whole text
	MatchContains       // a part of it
	MatchAnyOrder       // its lines, in any order
	MatchAnything       // whatever there is
)

// Random is a plan to try a testcase's expression on drawn values, against a model solution.
type Random struct {
	// Names are the variables of the expression that Generators give values to.
	Names      []string
	Generators []*random.Generator
	Count      int
	Seed       uint64
	// Solution is a path below the resources.
	Solution string
}

// DefaultRoundTo is the number of decimals that ApplyRounding keeps by default.
const DefaultRoundTo = 3

// FileChannel lists the files that a testcase expects. Without any, files are ignored.
type FileChannel struct {
	Expected []File
	Options  TextOptions
	Custom   *CustomCheck
}

// ValueChannel is what a testcase expects its expression to return.
type ValueChannel struct {
	Expect Expectation
	// Value may be nil beside a Specific check.
	Value *expr.Node
	// QuoteText shows text of several lines as a literal, and not as it would print.
	QuoteText bool
	// Explores follows the fields that Value names as far as the objects go, for recording them.
	Explores bool
	// Options hold for every text and number in the value.
	Options  TextOptions
	Custom   *CustomCheck
	Specific map[string]SpecificCheck
}

// ExceptionChannel is the exception that a testcase expects.
type ExceptionChannel struct {
	Expect Expectation
	// Message is compared if set.
	Message *string
	// Types names the exception's type, by language.
	Types    map[string]string
	Specific map[string]SpecificCheck
}

// Function is a function in a file below the exercise's resources.
type Function struct {
	Pos        Position
	File, Name string
}

// CustomCheck is a teacher's oracle that serves every language.
type CustomCheck struct {
	Function
	Arguments []*expr.Node
	// Languages, if given, are the only ones allowed; the oracle then gets the submission's path.
	Languages []string
}

// SpecificCheck is a teacher's oracle in the submission's language, run by the harness.
type SpecificCheck struct {
	Function
	// Arguments are code in that language.
	Arguments []string
}

// CustomChecks returns the custom checks on any of the testcase's channels.
func (t *Testcase) CustomChecks() []*CustomCheck {
	var checks []*CustomCheck
	for _, check := range [...]*CustomCheck{t.Files.Custom, t.Stderr.Custom, t.Stdout.Custom, t.Return.Custom} {
		if check != nil {
			checks = append(checks, check)
		}
	}
	return checks
}
