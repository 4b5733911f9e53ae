// Package record writes what a model solution does into a suite, as its expected values.
//
// It judges the solution, turns each test that fails for want of an expected
// value into a change of the suite's text, and judges the solution again
// against that text. A value that does not hold the second time, such as a
// random one, is left out.
package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"tested/feedback"
	"tested/internal/author/exercise"
	"tested/internal/format/yamlsuite"
	"tested/internal/judge"
	"tested/internal/judge/oracle"
	"tested/internal/lang/diagnostics"
	"tested/internal/report/phrase"
	"tested/internal/suite"
	"tested/internal/text/savefile"
	"tested/internal/text/textio"
)

// Recording is a suite's text before and after.
type Recording struct {
	Path, Before, After string
	// Values counts those that were written; Left says why the solution still fails a testcase.
	Values int
	Left   []*suite.Problem
}

// trial is what the solution did in one testcase.
type trial struct {
	*suite.Testcase
	seen   oracle.Observed
	result feedback.Testcase
	// last is set for the one that ends its context.
	last bool
}

// Solution records the job's submission. With update, it replaces expected values that differ too.
func Solution(ctx context.Context, job exercise.Job, update bool) (*Recording, error) {
	r := &Recording{Path: filepath.Join(job.Resources, job.TestSuite)}
	if extension := strings.ToLower(filepath.Ext(r.Path)); extension != ".yaml" && extension != ".yml" {
		return nil, fmt.Errorf("%s: only a YAML suite can be recorded into", r.Path)
	}
	if _, err := exercise.LoadSuite(job); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(r.Path)
	if err != nil {
		return nil, err
	}
	r.Before, r.After = string(data), string(data)
	text, err := parseSource(r.Before)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", r.Path, err)
	}
	exercise.SetLinter(&job, false)
	language, err := job.Engine.Packs.Load(job.ProgrammingLanguage)
	if err != nil {
		return nil, err
	}
	run := func(s string) ([]trial, error) { return try(ctx, job, s) }
	trials, err := run(r.Before)
	if err != nil {
		return nil, err
	}
	changes, reasons := planner{source: text, update: update, diagnostics: diagnostics.Reader{Rules: language.Diagnostics}}.plan(trials)
	for settled := false; !settled && len(changes) > 0; {
		var all []change
		for _, at := range slices.Sorted(maps.Keys(changes)) {
			all = append(all, changes[at]...)
		}
		after, err := text.apply(all)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", r.Path, err)
		}
		again, err := run(after)
		if err != nil {
			return nil, fmt.Errorf("with the recorded values: %w", err)
		}
		if settled = !dropUnsteady(changes, reasons, again); settled {
			if at := firstHarmed(trials, again); at >= 0 {
				return nil, fmt.Errorf("%s:%d: this testcase passes, but would not beside the recorded values; does it share an anchor?", r.Path, trials[at].Pos.Line)
			}
			r.After, r.Values, trials = after, len(all), again
		}
	}
	for at, t := range trials {
		if t.result.Verdict() != feedback.OK {
			pos := suite.Position{File: r.Path, Line: t.Pos.Line, Column: t.Pos.Column}
			r.Left = append(r.Left, suite.Problemf(pos, "%s", cmp.Or(reasons[at], phrase.TestcaseCause(t.result))))
		}
	}
	return r, nil
}

// dropUnsteady takes out the changes of testcases that fail with them, and reports whether there were any.
func dropUnsteady(changes map[int][]change, reasons map[int]string, again []trial) (dropped bool) {
	for at, own := range changes {
		for _, test := range again[at].result.Tests {
			if test.Status != feedback.Correct && slices.ContainsFunc(own, func(c change) bool { return c.channel == test.Channel }) {
				delete(changes, at)
				reasons[at], dropped = test.Channel+" was not recorded: the solution gave something else when it ran again", true
			}
		}
	}
	return dropped
}

// firstHarmed returns the first testcase that passed and no longer does, or -1.
func firstHarmed(before, after []trial) int {
	for at := range before {
		if before[at].result.Verdict() == feedback.OK && after[at].result.Verdict() != feedback.OK {
			return at
		}
	}
	return -1
}

// try judges the solution against the text of a suite.
func try(ctx context.Context, job exercise.Job, s string) (trials []trial, err error) {
	if job.Suite, err = yamlsuite.Parse(job.TestSuite, textio.File([]byte(s))); err != nil {
		return nil, err
	}
	// Rules and unit tests expect no value that could be recorded.
	job.Suite = job.Suite.Replaced(func(c *suite.Context) []*suite.Context {
		if !c.RunsInHarness() {
			return nil
		}
		return []*suite.Context{c}
	})
	for context := range job.Suite.Contexts() {
		for _, testcase := range context.Testcases {
			testcase.Return.Explores = true
		}
	}
	var observed sync.Map
	prepared := job.Prepare()
	defer prepared.Close()
	observe := func(testcase *suite.Testcase, seen oracle.Observed) { observed.Store(testcase, seen) }
	judgement := prepared.Judge(ctx, judge.Submission{Source: job.Source, Observe: observe})
	if judgement.Status == feedback.InternalError || judgement.Status == feedback.CompilationError {
		return nil, fmt.Errorf("%s: %s: %s", job.Source, phrase.Verdict(judgement.Verdict), phrase.Cause(judgement))
	}
	var results []feedback.Testcase
	for _, group := range judgement.AllGroups() {
		for _, c := range group.Contexts {
			results = append(results, c.Testcases...)
		}
	}
	for context := range job.Suite.Contexts() {
		for i, testcase := range context.Testcases {
			if len(trials) == len(results) {
				return nil, errors.New("the judgement ended before the solution was run")
			}
			stored, _ := observed.Load(testcase)
			seen, _ := stored.(oracle.Observed)
			seen.Value = oracle.Unfolded(testcase.Return.Value, seen.Value)
			trials = append(trials, trial{testcase, seen, results[len(trials)], i == len(context.Testcases)-1})
		}
	}
	return trials, nil
}

// Save writes the suite, unless someone has changed it meanwhile.
func (r *Recording) Save() error {
	if now, err := os.ReadFile(r.Path); err != nil {
		return err
	} else if string(now) != r.Before {
		return fmt.Errorf("%s was changed while the solution ran; record again", r.Path)
	}
	return savefile.Write(r.Path, []byte(r.After))
}
