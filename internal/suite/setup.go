package suite

// Setup is what a format's reader may want to know of one judgement, beyond its languages.
type Setup struct {
	// Variables come from the command line, as NAME=value.
	Variables []string
	// Extensions, if set, returns the usual extension of the submission's language, and then the submission's own.
	Extensions func() []string
}

// CommandLine is the position of the Variables of a Setup.
var CommandLine = Position{File: "--set"}
