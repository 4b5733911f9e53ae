package schema

import (
	"embed"
	"io/fs"
	"strings"
)

const suffix = ".schema.json"

//go:embed *.schema.json
var all embed.FS

// Names lists the schemas, such as "suite" and "result".
func Names() []string {
	names, _ := fs.Glob(all, "*") // the pattern is valid
	for i, name := range names {
		names[i] = strings.TrimSuffix(name, suffix)
	}
	return names
}

// Read returns the schema with one of those names.
func Read(name string) ([]byte, error) { return all.ReadFile(name + suffix) }
