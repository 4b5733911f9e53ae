// Package junit writes results as the JUnit XML that CI systems show.
package junit

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/report/phrase"
	"tested/internal/report/terminal"
)

type counts struct {
	Tests    int `xml:"tests,attr"`
	Failures int `xml:"failures,attr"`
	Errors   int `xml:"errors,attr"`
}

type document struct {
	XMLName xml.Name `xml:"testsuites"`
	counts
	Suites []suite `xml:"testsuite"`
}

type suite struct {
	Name string `xml:"name,attr"`
	counts
	// Skipped is not in counts, as Jenkins's xUnit plugin refuses it on the root.
	Skipped int         `xml:"skipped,attr"`
	Scores  *properties `xml:"properties"`
	Cases   []testcase  `xml:"testcase"`
}

type properties struct {
	List []property `xml:"property"`
}

type property struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type testcase struct {
	Name    string   `xml:"name,attr"`
	Class   string   `xml:"classname,attr"`
	Time    string   `xml:"time,attr"`
	Failure *outcome `xml:"failure"`
	Error   *outcome `xml:"error"`
	Skipped *outcome `xml:"skipped"`
}

type outcome struct {
	Type    string `xml:"type,attr,omitempty"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// Case is one line of a CI system's report.
type Case struct {
	// Suite is the heading that it comes under. Cases of one suite stand together.
	Suite, Name    string
	Verdict        feedback.Verdict
	Seconds        float64
	Cause, Details string
	// Grade is that of its Suite, if that has a score of its own.
	Grade *feedback.Grade
}

// Cases gives a case for each context, below a suite for each group.
func Cases(prefix string, r *feedback.Judgement) (cases []Case) {
	shown := r.Verdict == feedback.OK
	for name, group := range r.AllGroups() {
		for i, c := range group.Contexts {
			verdict := c.OwnGrade().Verdict
			// CI systems merge cases that have the same name.
			line := Case{Suite: prefix + name, Name: fmt.Sprintf("%d. %s", i+1, c.Title()), Verdict: verdict, Seconds: c.WallTime.Seconds()}
			if verdict.Failed() {
				line.Cause, line.Details = phrase.ContextCause(c), terminal.Details(c)
			}
			if r.Scored {
				line.Grade = &group.Grade
			}
			shown = shown || verdict == r.Verdict
			cases = append(cases, line)
		}
	}
	// Without this, code that does not compile would pass as a list of skipped tests.
	if !shown || r.Scored {
		notes := slices.Clone(r.Messages)
		for _, group := range r.AllGroups() {
			notes = append(notes, group.Messages...)
		}
		whole := Case{Suite: prefix + "judgement", Name: "verdict", Verdict: r.Verdict, Details: terminal.Notes(notes)}
		if r.Scored {
			whole.Grade = &r.Grade
		}
		cases = append(cases, whole)
	}
	return cases
}

// Write writes a report with these cases.
func Write(out io.Writer, cases []Case) error {
	var report document
	for _, c := range cases {
		if last := len(report.Suites) - 1; last < 0 || report.Suites[last].Name != c.Suite {
			report.Suites = append(report.Suites, suite{Name: c.Suite})
		}
		into := &report.Suites[len(report.Suites)-1]
		if c.Grade != nil {
			into.Scores = &properties{[]property{{"score", phrase.Number(c.Grade.Score)}, {"max_score", phrase.Number(c.Grade.MaxScore)}}}
		}
		line := testcase{Name: c.Name, Class: c.Suite, Time: fmt.Sprintf("%.3f", c.Seconds)}
		why := &outcome{Type: string(c.Verdict), Message: cmp.Or(c.Cause, phrase.Verdict(c.Verdict)), Text: strings.TrimSpace(c.Details)}
		switch c.Verdict {
		case feedback.OK:
		case feedback.NC:
			line.Skipped = &outcome{Message: why.Message}
			into.Skipped++
		case feedback.TSF:
			line.Error = why
		default:
			line.Failure = why
		}
		into.Cases = append(into.Cases, line)
		into.add(line)
		report.add(line)
	}
	text, err := xml.MarshalIndent(report, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(out, "%s%s\n", xml.Header, text)
	}
	return err
}

func (c *counts) add(line testcase) {
	switch c.Tests++; {
	case line.Failure != nil:
		c.Failures++
	case line.Error != nil:
		c.Errors++
	}
}
