package statement

import (
	_ "embed"
	"strings"

	"github.com/goccy/go-yaml"

	"tested/internal/suite/expr"
)

// These words are kept out of the message catalogue, which judgements have to read.
//
//go:embed vocabulary.yaml
var vocabularies []byte

// vocabulary is what statements need of a natural language.
type vocabulary struct {
	Or string `yaml:"or"`
	// Types has the singular and the plural for each.
	Types map[expr.Type][2]string `yaml:"types"`
}

// vocabularyOf falls back on English.
func vocabularyOf(language string) vocabulary {
	var all map[string]vocabulary
	if err := yaml.Unmarshal(vocabularies, &all); err != nil {
		panic(err)
	}
	code, _, _ := strings.Cut(strings.ToLower(language), "-")
	if own, found := all[code]; found {
		return own
	}
	return all["en"]
}
