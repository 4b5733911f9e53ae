package kattis

import (
	"slices"
	"strings"
	"time"

	"tested/internal/format/document"
	"tested/internal/format/yamlfile"
	"tested/internal/suite"
)

// metadata is what problem.yaml says about judging.
type metadata struct {
	scoring, interactive, submitAnswer bool
	// custom is where the file asks for the package's own validator; scores says that this gives each case's score.
	custom         *suite.Position
	scores         bool
	validatorFlags flags
	passes         int

	limits                          suite.Limits
	compilationTime, validationTime time.Duration
}

// flags are the arguments of a validator, and where they were last added to.
type flags struct {
	pos   suite.Position
	words []string
}

func readFlags(y yamlfile.Reader, n *document.Node) flags { return flags{y.Pos(n), y.Strings(n)} }

var (
	problemShape = document.Shape{Name: "a map", Lenient: true, Keys: []string{
		"problem_format_version", "type", "name", "uuid", "version", "author", "credits", "source", "source_url", "license",
		"rights_owner", "embargo_until", "limits", "validation", "validator_flags", "grading", "scoring", "keywords",
		"languages", "libraries", "allow_file_writing", "constants",
	}}
	limitsShape = document.Shape{Name: "a map of limits", Lenient: true, Keys: []string{
		"time_limit", "time_resolution", "time_multipliers", "time_multiplier", "time_safety_margin", "memory", "output", "code",
		"compilation_time", "compilation_memory", "validation_time", "validation_memory", "validation_output", "validation_passes",
	}}
	multipliersShape = document.Shape{Name: "a map of multipliers", Keys: []string{"ac_to_time_limit", "time_limit_to_tle"}}
	legacyVersions   = []string{"legacy", "legacy-icpc"}
	modernVersions   = []string{"2025-09", "2025-09-draft", "2023-07", "2023-07-draft", "draft"}
)

func (r *reader) readMetadata() {
	r.Legacy, r.Timing = true, Timing{Resolution: time.Second, Multiplier: 5, Margin: 2}
	r.metadata = metadata{
		passes: 1, limits: suite.Limits{Memory: 2048 << 20, Output: 8 << 20, OutputLast: true},
		compilationTime: time.Minute, validationTime: time.Minute,
	}
	found := r.Read(FileName, func(y yamlfile.Reader, n *document.Node) {
		y.Map(n, problemShape)
		version := y.Choice(y.Present(n.Get("problem_format_version")), slices.Concat(legacyVersions, modernVersions)...)
		if slices.Contains(modernVersions, version) {
			r.Legacy, r.Timing.Multiplier, r.Timing.Margin = false, 2, 1.5
		}
		r.readType(y, n)
		r.readLimits(y, y.Present(n.Get("limits")))
		r.readConstants(y, y.Present(n.Get("constants")))
		if words := n.Get("validator_flags"); words != nil {
			r.validatorFlags = readFlags(y, words)
		}
		r.Minimise = y.Choice(n.Get("grading", "scoring").Get("objective"), "max", "min") == "min"
	})
	if !found {
		r.Errorf(suite.Position{File: FileName}, "there is no such file in %s", r.Dir)
	}
}

func (r *reader) readType(y yamlfile.Reader, n *document.Node) {
	kinds := map[string]*document.Node{}
	for _, word := range y.Words(n.Get("type")) {
		kinds[y.Choice(word, "pass-fail", "scoring", "interactive", "multi-pass", "submit-answer")] = word
	}
	for _, word := range y.Words(n.Get("validation")) {
		kinds[y.Choice(word, "default", "custom", "interactive", "score")] = word
	}
	for _, pair := range [][2]string{{"pass-fail", "scoring"}, {"submit-answer", "interactive"}, {"submit-answer", "multi-pass"}, {"default", "custom"}} {
		if kinds[pair[0]] != nil && kinds[pair[1]] != nil {
			y.Errorf(kinds[pair[1]], "%q cannot stand beside %q", pair[1], pair[0])
		}
	}
	for _, kind := range []string{"score", "multi-pass", "interactive", "custom"} {
		if kinds[kind] != nil {
			r.custom = new(y.Pos(kinds[kind]))
		}
	}
	r.scoring, r.scores = kinds["scoring"] != nil, kinds["score"] != nil
	r.interactive, r.submitAnswer = kinds["interactive"] != nil, kinds["submit-answer"] != nil
	if kinds["multi-pass"] != nil {
		r.passes = 2
	}
}

func (r *reader) readLimits(y yamlfile.Reader, n *document.Node) {
	if !y.Map(n, limitsShape) {
		return
	}
	// The upper bound keeps sums of limits from overflowing.
	const most = 100_000
	number := func(n *document.Node, usual, least float64) float64 {
		if y.Present(n) == nil {
			return usual
		}
		failed, value := y.Failed(), y.Number(n)
		if (value < least || value > most) && failed == y.Failed() {
			y.Errorf(n, "got %v, want a number from %v to %v", n, least, most)
		}
		return value
	}
	seconds := func(key string, into *time.Duration) {
		*into = time.Duration(number(n.Get(key), into.Seconds(), 0.001) * float64(time.Second))
	}
	mebibytes := func(key string, into *int64) { *into = int64(number(n.Get(key), float64(*into>>20), 1) * (1 << 20)) }
	seconds("time_limit", &r.Timing.Limit)
	seconds("time_resolution", &r.Timing.Resolution)
	seconds("compilation_time", &r.compilationTime)
	seconds("validation_time", &r.validationTime)
	mebibytes("memory", &r.limits.Memory)
	mebibytes("output", &r.limits.Output)
	multipliers := y.Present(n.Get("time_multipliers"))
	y.Map(multipliers, multipliersShape)
	r.Timing.Multiplier = number(multipliers.Get("ac_to_time_limit"), number(n.Get("time_multiplier"), r.Timing.Multiplier, 1), 1)
	r.Timing.Margin = number(multipliers.Get("time_limit_to_tle"), number(n.Get("time_safety_margin"), r.Timing.Margin, 1), 1)
	if r.passes > 1 {
		r.passes = int(number(n.Get("validation_passes"), 2, 2))
	}
}

func (r *reader) readConstants(y yamlfile.Reader, n *document.Node) {
	if n == nil {
		return
	} else if n.Kind != document.Map {
		y.Mismatch(n, "a map of constants")
	}
	var pairs []string
	for _, constant := range n.Pairs {
		name, value := y.Name(constant.Key), constant.Value
		if value.Is(document.Map) {
			for _, variant := range value.Pairs {
				pairs = append(pairs, "{{"+name+"."+variant.Key.Text+"}}", y.Text(variant.Value))
			}
			value = y.Need(value, document.Shape{Name: "a constant"}, "value")
		}
		pairs = append(pairs, "{{"+name+"}}", y.Text(value), "{{"+name+".value}}", y.Text(value))
	}
	r.Constants = strings.NewReplacer(pairs...)
}
