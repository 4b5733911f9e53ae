package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"tested/feedback"
	"tested/internal/judge/oracle"
	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/suite/random"
)

const (
	// A failure is made smaller in at most so many rounds, each with so many inputs.
	mostRounds, inputsPerRound = 20, 64
	// randomTimeLimit holds for one input if the suite sets none, so that an endless loop leaves time to shrink.
	randomTimeLimit = 3 * time.Second
)

// search looks for the smallest input on which the submission and the model solution differ.
// Each round is two judgements of its own: of the model, and then of the submission.
type search struct {
	*worker
	context  *suite.Context
	testcase *suite.Testcase
}

func isRandom(c *suite.Context) bool { return c.Testcases[0].Random != nil }

func (w *worker) tryRandomly(ctx context.Context, c *suite.Context) *feedback.Context {
	var result *feedback.Context
	err := guarded(func() (err error) {
		result, err = search{w, c, c.Testcases[0]}.run(ctx)
		return err
	})
	if err == nil || ctx.Err() != nil {
		return result
	}
	status, list := w.explain(atTestcase(c.Testcases[0], err))
	result = w.notRun(c, status, "")
	result.Messages = append(result.Messages, list...)
	return result
}

func (s search) run(ctx context.Context) (*feedback.Context, error) {
	plan := s.testcase.Random
	started := time.Now()
	input, failure, err := s.firstFailure(ctx, random.Draw(plan.Generators, plan.Count, plan.Seed))
	if err != nil {
		return nil, err
	}
	if failure == nil {
		passed, err := s.describe(s.context)
		if err == nil {
			passed.Replay, passed.Testcases[0].Messages = nil, []feedback.Message{{Text: s.say.Text("random.passed", "count", plan.Count)}}
		}
		return passed, err
	}
	// A smaller input is a courtesy, which must not cost the other contexts their time.
	deadline, _ := ctx.Deadline()
	round, enough := time.Since(started), time.Now().Add(time.Until(deadline)/3)
	for rounds := 0; rounds < mostRounds && input != nil && time.Now().Add(round).Before(enough); rounds++ {
		smaller, again, err := s.firstFailure(ctx, random.Smaller(plan.Generators, input, inputsPerRound))
		if err != nil || again == nil {
			break
		}
		input, failure = smaller, again
	}
	failure.Description, failure.Verdict = s.context.Description, ""
	if shown := &failure.Testcases[0]; !shown.NotRun {
		shown.Messages = append(shown.Messages, feedback.Message{Text: s.say.Text("random.failed")})
	}
	return failure, nil
}

// firstFailure returns nil if the submission passes on every input. Without an input, it failed before it got any.
func (s search) firstFailure(ctx context.Context, inputs []random.Input) (random.Input, *feedback.Context, error) {
	if len(inputs) == 0 {
		return nil, nil, nil
	}
	group := &suite.Group{}
	for _, input := range inputs {
		group.Contexts = append(group.Contexts, s.contextFor(input))
	}
	if err := s.askModel(ctx, group); err != nil {
		return nil, nil, err
	}
	group.Grading.StopOnReject = true
	result := s.runNested(ctx, s.nested("submission", group))
	if result.Status == feedback.InternalError || ctx.Err() != nil {
		return nil, nil, errors.Join(ctx.Err(), staffMessages(result))
	}
	for i, c := range result.Groups[0].Contexts {
		if c.Testcases[0].NotRun {
			c.Messages = append(c.Messages, result.Messages...)
			return nil, c, nil
		} else if c.Status != feedback.Correct {
			return inputs[i], c, nil
		}
	}
	return nil, nil, nil
}

func (s search) contextFor(input random.Input) *suite.Context {
	plan, values := s.testcase.Random, map[string]*expr.Node{}
	for i, name := range plan.Names {
		values[name] = plan.Generators[i].Value(input[i])
	}
	context, testcase := *s.context, *s.testcase
	testcase.Random, testcase.Description, testcase.Statement = nil, suite.Message{}, testcase.Statement.With(values)
	// Until the model has answered, any value is expected, so that the harness reports one.
	testcase.Return.Expect, testcase.Return.Value = suite.Checked, expr.Scalar(expr.Text, "")
	context.Testcases, context.Secret, context.Limits.Time = []*suite.Testcase{&testcase}, false, cmp.Or(context.Limits.Time, randomTimeLimit)
	return &context
}

func (s search) nested(role string, group *suite.Group) Job {
	job := s.Job
	job.Suite = &suite.Suite{Namespace: s.Suite.Namespace, Env: s.Suite.Env, Groups: []*suite.Group{group}}
	job.Files, job.Workdir = cmp.Or(s.Files, s.Workdir), filepath.Join(s.exchange, role)
	job.Private = append(s.private(), s.Workdir)
	job.Listener, job.Observe, job.Hooks, job.Results = nil, nil, nil, ""
	job.Options.Linter, job.Options.Parallel, job.Options.Language = false, false, nil
	job.nested = true
	return job
}

// askModel runs the model solution, in a workdir that the submission cannot reach, and makes its results the expected ones.
func (s search) askModel(ctx context.Context, group *suite.Group) (err error) {
	solution := s.testcase.Random.Solution
	job := s.nested("model", group)
	if job.Source, err = s.resources.Path(solution); err != nil {
		return err
	}
	job.SourceName = ""
	if job.ProgrammingLanguage, err = LanguageOf(job.Source, s.Packs); err != nil || job.ProgrammingLanguage == "" {
		return errors.Join(err, fmt.Errorf("no pack knows the language of %s", solution))
	}
	var observed sync.Map
	job.Observe = func(testcase *suite.Testcase, seen oracle.Observed) { observed.Store(testcase, seen) }
	result := s.runNested(ctx, job)
	for _, context := range group.Contexts {
		testcase := context.Testcases[0]
		stored, _ := observed.Load(testcase)
		seen, ran := stored.(oracle.Observed)
		if !ran || seen.Unfinished != feedback.Correct || seen.ExitCode != 0 || !expect(testcase, seen) {
			shown, _ := s.generator.Show(testcase.Statement)
			return errors.Join(fmt.Errorf("the model solution %s gave nothing to compare with for %s (%s)", solution, shown, result.Status), staffMessages(result))
		}
	}
	return nil
}

// expect reports whether what the model did can be asked of a submission in any language.
func expect(testcase *suite.Testcase, seen oracle.Observed) bool {
	testcase.Return.Expect, testcase.Return.Value = suite.Empty, nil
	if seen.Stdout != "" {
		testcase.Stdout.Expect, testcase.Stdout.Text = suite.Checked, seen.Stdout
	}
	if seen.Exception != nil {
		testcase.Exception = suite.ExceptionChannel{Expect: suite.Checked, Message: &seen.Exception.Message}
	}
	if seen.Value == nil || seen.Value.Type.Basic() == expr.Nothing {
		return true
	}
	for node := range seen.Value.All() {
		// The nodes are the report's own, which nothing else holds.
		if node.Type = node.Type.Basic(); node.Type == expr.Unknown {
			return false
		}
	}
	testcase.Return.Expect, testcase.Return.Value = suite.Checked, seen.Value
	return true
}

func staffMessages(result *feedback.Judgement) error {
	list := result.Messages
	for _, group := range result.Groups {
		for _, context := range group.Contexts[:min(len(group.Contexts), 1)] {
			list = append(list, context.Messages...)
		}
	}
	return errors.New(strings.Join(texts(list), "\n"))
}
