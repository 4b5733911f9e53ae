package kattis

import (
	"slices"
	"strings"
	"time"

	"tested/internal/format/document"
	"tested/internal/format/yamlfile"
	"tested/internal/suite"
	"tested/internal/text/spell"
)

// metadata is what problem.yaml says about judging.
type metadata struct {
	interactive bool
	// custom is where the file asks for the package's own validator; scores says that this gives each case's score.
	custom *suite.Position
	scores bool
	passes int
	limits suite.Limits
	// mostFeedback bounds a validator's files in bytes, if the package states validation_output.
	mostFeedback int64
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
	gradingShape     = document.Shape{Name: "a map", Lenient: true, Keys: []string{"objective", "show_test_data_groups"}}
	multipliersShape = document.Shape{Name: "a map of multipliers", Keys: []string{"ac_to_time_limit", "time_limit_to_tle"}}
	legacyVersions   = []string{"legacy", "legacy-icpc"}
	modernVersions   = []string{"2025-09", "2025-09-draft", "2023-07", "2023-07-draft", "draft"}
)

func (r *reader) readMetadata() {
	r.Legacy, r.Timing = true, Timing{Resolution: time.Second, Source: FileName, Multiplier: 5, Margin: 2}
	r.metadata = metadata{passes: 1, limits: suite.Limits{Memory: 2048 << 20, Output: 8 << 20, OutputLast: true}}
	s := r.Suite
	s.CompileTime, s.CompileMemory = time.Minute, 2048<<20
	s.ToolLimits = suite.Limits{Time: time.Minute, Memory: 2048 << 20, Output: 8 << 20}
	found := r.Read(FileName, func(y yamlfile.Reader, n *document.Node) {
		y.Map(n, problemShape)
		version := y.Choice(y.Present(n.Get("problem_format_version")), slices.Concat(legacyVersions, modernVersions)...)
		if slices.Contains(modernVersions, version) {
			r.Legacy, r.Timing.Multiplier, r.Timing.Margin = false, 2, 1.5
			s.ReadOnly, r.limits.OutputInAll = true, true
		}
		if value := y.Present(n.Get("allow_file_writing")); value != nil {
			s.ReadOnly = !y.Bool(value)
		}
		r.readType(y, n)
		r.readLimits(y, y.Present(n.Get("limits")))
		r.readLanguages(y, n.Get("languages"))
		r.readConstants(y, y.Present(n.Get("constants")))
		r.readGrading(y, y.Present(n.Get("grading", "scoring")))
		if words := n.Get("validator_flags"); words != nil {
			r.rootSettings.flags = readFlags(y, words)
		}
		y.Unused(n, "here; submissions get what this machine has installed", "libraries")
	})
	if !found {
		r.Errorf(suite.Position{File: FileName}, "there is no such file in %s", r.Dir)
	}
}

func (r *reader) readGrading(y yamlfile.Reader, n *document.Node) {
	if !y.Map(n, gradingShape) {
		return
	}
	if r.Minimise = y.Choice(n.Get("objective"), "max", "min") == "min"; r.Minimise {
		y.Warnf(n.Get("objective"), "scores are computed as the package says, but reports take a higher one for better")
	}
	if value := n.Get("show_test_data_groups"); value.Is(document.Boolean) && !value.Truthy() {
		y.Warnf(value, "students see the result of each group all the same")
	}
}

func (r *reader) readLanguages(y yamlfile.Reader, n *document.Node) {
	if slices.Equal(y.Strings(n), []string{"all"}) {
		return
	}
	for _, word := range y.Words(n) {
		if codes := languages().Codes; !slices.Contains(codes, word.Text) {
			y.Warnf(word, "the format has no language %v%s", word, spell.Hint(word.Text, codes))
		}
		if name := Pack(word.Text); !slices.Contains(r.Suite.OnlyLanguages, name) {
			r.Suite.OnlyLanguages = append(r.Suite.OnlyLanguages, name)
		}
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
	r.Suite.Scored, r.scores = kinds["scoring"] != nil, kinds["score"] != nil
	r.interactive, r.Suite.OpenData = kinds["interactive"] != nil, kinds["submit-answer"] != nil
	if kinds["multi-pass"] != nil {
		r.passes = 2
	}
}

func (r *reader) readLimits(y yamlfile.Reader, n *document.Node) {
	if !y.Map(n, limitsShape) {
		return
	}
	number := func(n *document.Node, usual, least float64) float64 {
		if y.Present(n) == nil {
			return usual
		}
		failed, value := y.Failed(), y.Number(n)
		if (value < least || value > mostLimit) && failed == y.Failed() {
			y.Errorf(n, "got %v, want a number from %v to %v", n, least, mostLimit)
		}
		return value
	}
	seconds := func(key string, into *time.Duration) {
		*into = time.Duration(number(n.Get(key), into.Seconds(), leastSeconds) * float64(time.Second))
	}
	mebibytes := func(key string, into *int64) { *into = int64(number(n.Get(key), float64(*into>>20), 1) * (1 << 20)) }
	seconds("time_limit", &r.Timing.Limit)
	seconds("time_resolution", &r.Timing.Resolution)
	seconds("compilation_time", &r.Suite.CompileTime)
	seconds("validation_time", &r.Suite.ToolLimits.Time)
	mebibytes("memory", &r.limits.Memory)
	mebibytes("output", &r.limits.Output)
	mebibytes("compilation_memory", &r.Suite.CompileMemory)
	mebibytes("validation_memory", &r.Suite.ToolLimits.Memory)
	mebibytes("validation_output", &r.Suite.ToolLimits.Output)
	mebibytes("validation_output", &r.mostFeedback)
	if r.Suite.MaxCode = int64(number(n.Get("code"), 0, 1) * (1 << 10)); r.Suite.OpenData {
		y.Unused(n, "where answers are handed in", "code")
	}
	multipliers := y.Present(n.Get("time_multipliers"))
	y.Map(multipliers, multipliersShape)
	r.Timing.Multiplier = number(multipliers.Get("ac_to_time_limit"), number(n.Get("time_multiplier"), r.Timing.Multiplier, 1), 1)
	r.Timing.Margin = number(multipliers.Get("time_limit_to_tle"), number(n.Get("time_safety_margin"), r.Timing.Margin, 1), 1)
	if r.passes > 1 {
		r.passes = int(number(n.Get("validation_passes"), 2, 2))
	} else {
		y.Unused(n, `unless the problem's type is "multi-pass"`, "validation_passes")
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
