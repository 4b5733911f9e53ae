package lint

import (
	"cmp"
	"slices"
	"strings"

	"tested/feedback"
)

// mostAnnotations keeps the code readable under its remarks.
const mostAnnotations = 100

// severities are Dodona's, the gravest first.
var severities = []string{"error", "warning", "info"}

// Select returns the findings to show, in the order of the code. It leaves out
// what the compiler's annotations have said, and of too many keeps the gravest.
func Select(findings []Finding, compiled []feedback.Annotation) []feedback.Annotation {
	rejected := map[int]bool{}
	for _, annotation := range compiled {
		if annotation.Severity == "error" {
			rejected[annotation.Line] = true
		}
	}
	var shown []feedback.Annotation
	seen := map[feedback.Annotation]bool{}
	for _, f := range findings {
		// Two parsers often blame different lines for one mistake.
		repeats := f.SyntaxError && len(rejected) > 0 || f.Severity == "error" && rejected[f.Line]
		repeats = repeats || slices.ContainsFunc(compiled, func(a feedback.Annotation) bool { return a.Line == f.Line && strings.Contains(a.Text, f.Text) })
		if !repeats && !seen[f.Annotation] {
			shown, seen[f.Annotation] = append(shown, f.Annotation), true
		}
	}
	slices.SortStableFunc(shown, func(a, b feedback.Annotation) int {
		return cmp.Or(cmp.Compare(slices.Index(severities, a.Severity), slices.Index(severities, b.Severity)), byPlace(a, b))
	})
	shown = shown[:min(len(shown), mostAnnotations)]
	slices.SortStableFunc(shown, byPlace)
	return shown
}

func byPlace(a, b feedback.Annotation) int {
	return cmp.Or(cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Text, b.Text))
}
