package schema

import _ "embed" // for the schema

// Pack describes a language pack's pack.yaml.
//
//go:embed pack.schema.json
var Pack string
