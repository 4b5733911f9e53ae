package validate

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"

	"tested/internal/author/exercise"
	"tested/internal/format/config"
	"tested/internal/format/document"
	"tested/internal/suite"
	"tested/internal/text/spell"
	"tested/internal/text/textio"
)

// knownKeys has the keys that we read in each object of a configuration. The
// platform and other judges have more, so only one that is nearly ours is a slip.
func knownKeys() map[string][]string {
	var options []string
	for field := range reflect.TypeFor[config.Options]().Fields() {
		options = append(options, field.Tag.Get("json"))
	}
	return map[string][]string{
		"": {"evaluation", "programming_language", "natural_language"},
		"/evaluation": {
			"handler", "test_suite", "plan_name", "testplan", "time_limit", "memory_limit", "output_limit", "network_enabled", "options",
		},
		"/evaluation/options": options,
	}
}

func (c *checker) configFile(path string) {
	data, err := os.ReadFile(path)
	if os.IsNotExist(err) || !c.isNew(path) {
		return
	}
	c.add(Error, exercise.Problems(exercise.CheckConfig(path), path)...)
	if text := textio.File(data); json.Valid([]byte(text)) {
		keys := keyChecker{c, json.NewDecoder(strings.NewReader(text)), text, document.NewReader(path, text), knownKeys()}
		keys.value("")
	}
}

// keyChecker walks valid JSON for the slips that decoding passes over.
type keyChecker struct {
	*checker
	tokens *json.Decoder
	text   string
	places *document.Reader
	known  map[string][]string
}

func (k keyChecker) value(path string) {
	token, _ := k.tokens.Token()
	if _, opens := token.(json.Delim); !opens {
		return
	}
	lines := map[string]int{}
	for k.tokens.More() {
		key := "[]"
		if token == json.Delim('{') {
			key = k.key(path, lines)
		}
		k.value(path + "/" + key)
	}
	_, _ = k.tokens.Token()
}

// key reads the next key of the object at path. lines has those before it.
func (k keyChecker) key(path string, lines map[string]int) string {
	offset := int(k.tokens.InputOffset())
	pos := k.places.Pos(k.places.At(offset + strings.IndexByte(k.text[offset:], '"')))
	token, _ := k.tokens.Token()
	key, _ := token.(string)
	switch hint := spell.Hint(key, k.known[path]); {
	case lines[key] > 0:
		k.add(Warning, suite.Problemf(pos, "the key %q is also on line %d; the last one counts", key, lines[key]))
	case slices.Contains(k.known[path], key):
	case hint != "":
		k.add(Warning, suite.Problemf(pos, "unknown key %q%s", key, hint))
	case path == "/evaluation" && slices.Contains(k.known["/evaluation/options"], key):
		k.add(Warning, suite.Problemf(pos, `%q has no effect here; it belongs under "options"`, key))
	}
	lines[key] = pos.Line
	return key
}
