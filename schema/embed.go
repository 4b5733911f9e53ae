// Package schema holds the JSON Schemas of our formats, for editors and other tools.
package schema

import _ "embed" // for the schemas

// Suite describes a YAML test suite. It is stricter than the judge, which only warns of most unknown keys.
//
//go:embed suite.schema.json
var Suite string

// Feedback describes one of the JSON lines of production mode.
//
//go:embed feedback.schema.json
var Feedback string
