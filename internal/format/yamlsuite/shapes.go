package yamlsuite

import (
	"slices"

	"tested/internal/format/document"
)

// The keys of each map in a suite. A test holds them equal to those of the JSON Schema.
var (
	inheritedKeys = []string{"config", "files", "time_limit", "memory_limit", "translations", "env"}
	checkKeys     = []string{"file", "name", "arguments", "languages"}

	rootShape = lenient("a suite", inheritedKeys, "tabs", "units", "namespace", "language", "definitions", "precompile", "hooks")
	tabShape  = lenient("a tab", inheritedKeys,
		"tab", "unit", "contexts", "cases", "testcases", "scripts", "rules", "unit_tests", "hidden", "permission", "definitions",
		"points", "scoring", "depends_on", "secret")
	contextShape = lenient("a context", inheritedKeys, "context", "testcases", "script", "repeat", "example", "secret", "points")
	configShape  = lenient("a map of options by channel", nil, "stdout", "stderr", "file", "output_files", "return")

	testcaseShape = strict("a testcase", nil,
		"description", "expression", "statement", "stdin", "dialogue", "arguments", "input_files", "files",
		"return", "stdout", "stderr", "exception", "exit_code", "output_files", "file", "repeat", "translations", "example", "hint", "random", "secret", "points")
	scriptShape = lenient("a testcase", testcaseShape.Keys, "config")

	ruleShape      = strict("a rule", demands, "in", "message", "points")
	stepShape      = strict("a step of a dialogue", nil, "prompt", "input", "output")
	randomShape    = strict("a plan for random tests", nil, "solution", "arguments", "count", "seed")
	generatorShape = strict("a generator", nil, "integer", "real", "text", "list", "choice", "length")

	fileShape        = strict("a file", nil, "path", "content")
	exceptionShape   = lenient("an exception", nil, "message", "types")
	textChannelShape = lenient("expected text", checkKeys, "data", "config", "oracle")
	fileChannelShape = lenient("a map of expected files", textChannelShape.Keys, "content", "location")

	builtinShape  = strict("an oracle", nil, "oracle", "value", "config")
	customShape   = strict("a custom check", checkKeys, "oracle", "value")
	specificShape = strict("a specific check", nil, "oracle", "value", "functions", "arguments")
)

func strict(name string, shared []string, keys ...string) document.Shape {
	return document.Shape{Name: name, Keys: slices.Concat(keys, shared)}
}

func lenient(name string, shared []string, keys ...string) document.Shape {
	shape := strict(name, shared, keys...)
	shape.Lenient = true
	return shape
}
