// Package messages holds what the judge says to students, in each natural language.
// What it says to staff is in English, in the code.
package messages

import (
	"embed"
	"fmt"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"
)

//go:embed *.yaml
var files embed.FS

// Catalogue is the messages of one natural language. It is read on first use.
type Catalogue struct{ texts func() map[string]string }

var catalogues = map[string]Catalogue{}

func init() {
	entries, _ := files.ReadDir(".")
	for _, entry := range entries {
		catalogues[strings.TrimSuffix(entry.Name(), ".yaml")] = Catalogue{sync.OnceValue(func() (texts map[string]string) {
			data, _ := files.ReadFile(entry.Name())
			if err := yaml.Unmarshal(data, &texts); err != nil {
				panic(err)
			}
			return texts
		})}
	}
}

// For returns the catalogue of a language such as "nl" or "nl-BE", or else the English one.
func For(language string) Catalogue {
	code, _, _ := strings.Cut(strings.ToLower(language), "-")
	if catalogue, known := catalogues[code]; known {
		return catalogue
	}
	return catalogues["en"]
}

// Load reads the catalogue ahead of its first use.
func (c Catalogue) Load() { c.texts() }

// Text returns a message with each "{name}" filled in from the name and value pairs.
func (c Catalogue) Text(key string, pairs ...any) string {
	text, ok := c.texts()[key]
	if !ok {
		panic("no message is called " + key)
	}
	var replacements []string
	for i := 0; i+1 < len(pairs); i += 2 {
		replacements = append(replacements, fmt.Sprintf("{%s}", pairs[i]), fmt.Sprint(pairs[i+1]))
	}
	return strings.NewReplacer(replacements...).Replace(text)
}

// Has reports whether there is a message with this key.
func (c Catalogue) Has(key string) bool { return c.texts()[key] != "" }
