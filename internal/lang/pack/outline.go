package pack

// Outline stands in for Facts where a toolchain has no parser to ask. Its patterns see code without comments and strings.
type Outline struct {
	// Strings are blanked besides what Syntax has. In one that matches with group "code", what Embedded matches stays.
	Strings  []Pattern `yaml:"strings"`
	Embedded Pattern   `yaml:"embedded"`
	// Keywords matches a word that names no function.
	Keywords Pattern `yaml:"keywords"`
	// Classes match from a class's name up to its opening brace.
	Classes []Pattern `yaml:"classes"`
	// Functions match a head, up to the bracket that opens its parameters if it has one. Body matches what then leads to its code.
	Functions []Pattern `yaml:"functions"`
	Body      Pattern   `yaml:"body"`
	Calls     []Pattern `yaml:"calls"`
	Loops     []Pattern `yaml:"loops"`
	// Macros match a whole definition, which ends in group "body". Each use of one is a call.
	Macros []Pattern `yaml:"macros"`
	// Passed match a name where a function may be passed on, and Parameters a name that hides a function, in a head's brackets.
	Passed     []Pattern `yaml:"passed"`
	Parameters []Pattern `yaml:"parameters"`
	// BeforeOuterCall is what a statement outside all functions has before a call. Without it, that is a declaration.
	BeforeOuterCall Pattern `yaml:"before_outer_call"`
	// Imports see the text as it is.
	Imports []Pattern `yaml:"imports"`
	// Libraries matches a qualifier that is a library's, and LibraryMethods a name that many of its types have as a method.
	Libraries      Pattern `yaml:"libraries"`
	LibraryMethods Pattern `yaml:"library_methods"`
	// LibraryFunctions matches a name that the student's functions may overload. LibraryPrefix is a qualifier that may be left out.
	LibraryFunctions Pattern `yaml:"library_functions"`
	LibraryPrefix    string  `yaml:"library_prefix"`
}

// ChecksRules reports whether the pack can say what a submission's code is made of.
func (m *Manifest) ChecksRules() bool { return m.Facts != "" || m.Outline != nil }
