package schema_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/xeipuuv/gojsonschema"
	"go.yaml.in/yaml/v3"

	"tested/internal/format/yamlsuite"
	"tested/schema"
)

// verdicts returns whether the schema takes a suite, and whether the reader does without a warning.
func verdicts(t *testing.T, source string) (bySchema, byReader bool) {
	t.Helper()
	var suite any
	if err := yaml.Unmarshal([]byte(source), &suite); err != nil {
		t.Fatal(err)
	}
	result, err := gojsonschema.Validate(gojsonschema.NewStringLoader(schema.Suite), gojsonschema.NewGoLoader(suite))
	if err != nil {
		t.Fatal(err)
	}
	read, err := yamlsuite.Parse("suite.yaml", source)
	return result.Valid(), err == nil && len(read.Warnings) == 0
}

func TestSuiteSchemaAgreesWithReader(t *testing.T) {
	for testcase, want := range map[string]bool{
		`{expression: f(), return: {a: [1]}}`:                                 true,
		`{expression: {zig: f()}, exception: {types: {zig: E}}}`:              true,
		`{arguments: [1], stdin: {path: a}, stdout: 3, exit_code: 1}`:         true,
		`{file: {content: a, location: b, config: {mode: line, roundTo: 1}}}`: true,
		`{stdout: {data: a, oracle: custom_check, file: o.py}}`:               true,
		`{stdout: {data: a, oracle: custom_check}}`:                           false,
		`{stdout: {data: a, config: {mode: line}}}`:                           false,
		`{stdout: {config: {match: anything}}, points: 0.5}`:                  true,
		`{stdout: {config: {match: regex}}}`:                                  false,
		`{stdout: a, points: -1}`:                                             false,
		`{dialogue: [{prompt: a, input: 3}, {input: ""}, {output: b}]}`:       true,
		`{dialogue: [{prompt: a}]}`:                                           false,
		`{dialogue: [{input: a, output: b}]}`:                                 false,
		`{dialogue: [{input: a}], stdin: a}`:                                  false,
		`{dialogue: []}`:                                                      false,
		`{stdout: [a]}`:                                                       false,
		`{expression: f(), retrun: 1}`:                                        false,
		`{expression: f(), arguments: []}`:                                    false,
		`{expression: {Java: f()}}`:                                           false,
		`{output_files: [{path: a}]}`:                                         false,
		`{input_files: [{path: /a}]}`:                                         false,
		`{exit_code: one}`:                                                    false,
		`{exit_code: "{{a}}", repeat: [[a], [1]]}`:                            true,
		`{repeat: [1]}`:                                                       false,
		`{arguments: !natural_language {en: [a], nl-BE: [b]}}`:                true,
		`{stdout: "{{a}}", translations: {a: {en: a}}}`:                       true,
		`{translations: {a: a}}`:                                              false,
		`{config: {}}`:                                                        false,
	} {
		if bySchema, byReader := verdicts(t, "[{tab: T, testcases: ["+testcase+"]}]"); bySchema != want || byReader != want {
			t.Errorf("%s: the schema gives %t and the reader %t, want %t", testcase, bySchema, byReader, want)
		}
	}
}

func TestSuitesInTheManualAreValid(t *testing.T) {
	var page []byte
	for _, name := range []string{"dsl", "dialogues", "expressions", "tables", "translations"} {
		text, err := os.ReadFile("../docs/" + name + ".md")
		if err != nil {
			t.Fatal(err)
		}
		page = append(page, text...)
	}
	blocks := regexp.MustCompile("(?s)```yaml\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(blocks) == 0 {
		t.Fatal("the page has no suites")
	}
	for _, block := range blocks {
		if bySchema, byReader := verdicts(t, block[1]); !bySchema || !byReader {
			t.Errorf("the schema gives %t and the reader %t for\n%s", bySchema, byReader, block[1])
		}
	}
}
