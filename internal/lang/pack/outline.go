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
	// Imports see the text as it is.
	Imports []Pattern `yaml:"imports"`
	// Libraries matches a qualifier that is a library's, and LibraryMethods a name that many of its types have as a method.
	Libraries      Pattern `yaml:"libraries"`
	LibraryMethods Pattern `yaml:"library_methods"`
}

// ChecksRules reports whether the pack can say what a submission's code is made of.
func (m *Manifest) ChecksRules() bool { return m.Facts != "" || m.Outline != nil }
