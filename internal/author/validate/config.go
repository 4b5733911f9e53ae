package validate

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"

	"tested/internal/author/exercise"
	"tested/internal/format/config"
	"tested/internal/format/document"
	"tested/internal/suite"
	"tested/internal/text/excerpt"
	"tested/internal/text/files"
	"tested/internal/text/lazy"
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
	data, err := files.Read(path, files.MaxSettings)
	if os.IsNotExist(err) || !c.isNew(path) {
		return
	}
	c.add(Error, exercise.Problems(exercise.CheckConfig(path), path)...)
	if text := textio.File(data); json.Valid([]byte(text)) {
		keys := keyChecker{c, json.NewDecoder(strings.NewReader(text)), text, document.NewReader(path, text), knownKeys(), new(0)}
		keys.value("")
	}
}

const mostWarnings = 50

// keyChecker walks valid JSON for the slips that decoding passes over.
type keyChecker struct {
	*checker
	tokens   *json.Decoder
	text     string
	places   *document.Reader
	known    map[string][]string
	warnings *int
}

// switches are the keys for which judging takes any value, as Python TESTed does.
var switches = lazy.Regexp(`^/evaluation/(network_enabled|options/(parallel|allow_fallback|compiler_optimizations|(language/[^/]+/)?linter))$`)

var linterChoice = lazy.Regexp(`^/evaluation/options/language/([^/]+)/linter$`)

func (k keyChecker) linterName(offset int, language, name string) {
	if generator := k.languages[language]; generator != nil {
		if err := generator.Pack.CheckLinterName(name); err != nil {
			k.warn(offset, "%v", err)
		}
	}
}

func (k keyChecker) value(path string) {
	const longestPath = 200
	offset := int(k.tokens.InputOffset())
	token, _ := k.tokens.Token()
	if choice := linterChoice().FindStringSubmatch(path); choice != nil && config.NamesLinter(token) {
		k.linterName(offset-1, choice[1], fmt.Sprint(token))
	} else if _, isBool := token.(bool); !isBool && token != nil && switches().MatchString(path) {
		k.warn(offset-1, `%s should be true or false; even the text "false" can count as true`, path[strings.LastIndexByte(path, '/')+1:])
	}
	if _, opens := token.(json.Delim); !opens {
		return
	}
	offsets := map[string]int{}
	for k.tokens.More() {
		key := "[]"
		if token == json.Delim('{') {
			key = k.key(path, offsets)
		}
		k.value(excerpt.Head(path+"/"+key, longestPath))
	}
	_, _ = k.tokens.Token()
}

// key reads the next key of the object at path. offsets has those before it.
func (k keyChecker) key(path string, offsets map[string]int) string {
	offset := int(k.tokens.InputOffset())
	offset += strings.IndexByte(k.text[offset:], '"')
	token, _ := k.tokens.Token()
	key, _ := token.(string)
	switch hint := spell.Hint(key, k.known[path]); {
	case *k.warnings >= mostWarnings:
	case offsets[key] > 0:
		k.warn(offset, "the key %q is also on line %d; the last one counts", key, k.places.At(offsets[key]).Line)
	case slices.Contains(k.known[path], key):
	case hint != "":
		k.warn(offset, "unknown key %q%s", key, hint)
	case path == "/evaluation" && slices.Contains(k.known["/evaluation/options"], key):
		k.warn(offset, `%q has no effect here; it belongs under "options"`, key)
	}
	offsets[key] = offset
	return key
}

func (k keyChecker) warn(offset int, format string, args ...any) {
	if *k.warnings++; *k.warnings <= mostWarnings {
		k.add(Warning, suite.Problemf(k.places.Pos(k.places.At(offset)), format, args...))
	}
}
