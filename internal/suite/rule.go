package suite

// Rule is a demand on how the submission is written. Its testcase is alone in its context, and runs nothing.
type Rule struct {
	// Required is set if the subject must be there. Otherwise it must not.
	Required bool
	Subject  Subject
	// Names are the functions or modules that the subject is limited to.
	Names []string
	// In, if set, names the function or class that the rule holds for, with all of the submission that it calls.
	In string
	// Message, if set, is what a student who breaks the rule is told.
	Message string
}

// Subject is what a rule is about.
type Subject string

// The subjects of rules.
const (
	Recursion Subject = "recursion"
	Loops     Subject = "loops"
	Calls     Subject = "calls"
	Imports   Subject = "imports"
)
