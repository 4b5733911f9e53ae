package lint

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tested/feedback"
	"tested/internal/sandbox"
	"tested/internal/text/textio"
)

// fields are what a linter says of one finding.
type fields = map[string]any

// read returns the findings on the submission in a linter's output.
func (l *Linter) read(result sandbox.Result, job Job, submission string) ([]Finding, error) {
	switch exit := result.Exit; {
	case exit.Signal != 0:
		return nil, fmt.Errorf("it ended with %s", sandbox.SignalName(exit.Signal))
	case len(l.ExitCodes) > 0 && !slices.Contains(l.ExitCodes, exit.Code):
		return nil, fmt.Errorf("it ended with exit code %d", exit.Code)
	}
	output := result.Stdout
	if l.Findings.Stream == "stderr" {
		output = result.Stderr
	}
	all, err := l.split(textio.Output(output))
	if err != nil {
		return nil, err
	}
	lastLine := strings.Count(strings.TrimSuffix(job.Source, "\n"), "\n") + 1
	var findings []Finding
	for _, one := range all {
		r := reading{expand: job.Generator.Expand, fields: one}
		file, finding := r.text(l.Findings.File), l.finding(&r)
		if r.err != nil {
			return nil, fmt.Errorf("%s: %w", l.Shown, r.err)
		}
		if finding.Text == "" || file != "" && filepath.Base(file) != submission {
			continue
		}
		finding.Text = strings.ReplaceAll(finding.Text, job.Dir+"/", "")
		findings = append(findings, finding.within(lastLine))
	}
	return findings, nil
}

func (l *Linter) split(output string) ([]fields, error) {
	if l.Findings.Complete != "" && !l.Findings.Complete.Regexp().MatchString(output) {
		return nil, errors.New("its report is not complete")
	}
	if l.Findings.JSON != "" {
		var report any
		decoder := json.NewDecoder(strings.NewReader(output))
		decoder.UseNumber()
		if err := decoder.Decode(&report); err != nil {
			return nil, fmt.Errorf("its report is not JSON: %w", err)
		}
		return follow(report, strings.Split(l.Findings.JSON, "."), nil)
	}
	var all []fields
	for _, match := range l.Findings.Pattern.FindAll(output) {
		one := fields{}
		for name, text := range match.Groups {
			one[name] = text
		}
		all = append(all, one)
	}
	return all, nil
}

// follow returns the objects at a path of keys, in which "*" is each item of a
// list. An object also gets the fields of those around it, such as a file's name.
func follow(value any, path []string, around fields) ([]fields, error) {
	if len(path) > 0 && path[0] == "*" {
		items, ok := value.([]any)
		if !ok {
			return nil, fmt.Errorf("its report has no list at %q", strings.Join(path, "."))
		}
		var all []fields
		for _, item := range items {
			found, err := follow(item, path[1:], around)
			if err != nil {
				return nil, err
			}
			all = append(all, found...)
		}
		return all, nil
	}
	object, ok := value.(fields)
	if !ok {
		return nil, fmt.Errorf("its report has %.40v in place of an object", value)
	}
	merged := fields{}
	maps.Copy(merged, around)
	maps.Copy(merged, object)
	if len(path) == 0 {
		return []fields{merged}, nil
	}
	return follow(object[path[0]], path[1:], merged)
}

// reading expands templates for one finding, and keeps the first error.
type reading struct {
	expand func(template string, data any) (string, error)
	fields fields
	err    error
}

// noValue is what a template prints for a field that is absent or null.
const noValue = "<no value>"

func (r *reading) text(template string) string {
	text, err := r.expand(template, r.fields)
	r.err = cmp.Or(r.err, err)
	if text == noValue {
		return ""
	}
	return strings.TrimSpace(text)
}

// position returns a line or column that counts from 1, or 0 if there is none.
func (r *reading) position(template string, fromZero bool) int {
	number, err := strconv.Atoi(r.text(template))
	if err == nil && fromZero {
		number++
	}
	return max(number, 0)
}

func (l *Linter) finding(r *reading) Finding {
	rules := l.Findings
	a := feedback.Annotation{
		Line: r.position(rules.Line, false), Column: r.position(rules.Column, rules.ColumnsFromZero),
		Text: r.text(rules.Text), URL: r.text(rules.URL), Severity: r.text(rules.Severity),
	}
	if a.Severity = cmp.Or(rules.Severities[a.Severity], a.Severity); !slices.Contains(severities, a.Severity) {
		a.Severity = "warning"
	}
	if endLine := r.position(rules.EndLine, false); a.Line > 0 && endLine >= a.Line {
		a.Lines = endLine - a.Line + 1
	}
	if endColumn := r.position(rules.EndColumn, rules.ColumnsFromZero); a.Column > 0 && a.Lines > 1 {
		// Dodona counts the width on the last line.
		a.Columns = max(endColumn-1, 0)
	} else if a.Column > 0 {
		a.Columns = max(endColumn-a.Column, 0)
	}
	return Finding{a, r.text(rules.SyntaxError) == "true"}
}

// within moves a remark on the whole file, or on its end, to a line that can show it.
func (f Finding) within(lastLine int) Finding {
	if f.Line < 1 || f.Line > lastLine {
		f.Line, f.Column, f.Lines, f.Columns = min(max(f.Line, 1), lastLine), 0, 0, 0
	}
	if room := lastLine - f.Line + 1; f.Lines > room {
		f.Lines, f.Columns = room, 0
	}
	return f
}
