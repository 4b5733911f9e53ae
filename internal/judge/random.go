package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"tested/feedback"
	"tested/internal/judge/oracle"
	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/suite/random"
	"tested/internal/text/files"
)

const (
	// A failure is made smaller in rounds of so many inputs. Inputs are code in a harness,
	// so a language that compiles gets fewer rounds.
	inputsPerRound, mostRounds, mostCompiledRounds = 96, 20, 4
	// partsPerHarness bounds the memory that the judge and the compiler need for large inputs.
	partsPerHarness = 50_000
	// randomTimeLimit holds for one input if the suite sets none, so that an endless loop leaves time to shrink.
	randomTimeLimit = 3 * time.Second
)

func isRandom(c *suite.Context) bool { return c.Testcases[0].Random != nil }

// search examines a random test. It looks for the smallest input on which the submission
// and the model solution differ, and gives each input a trial of its own.
type search struct {
	channels
	// student runs the inputs apart from the other contexts. model is made when an answer is first needed.
	student, model *worker
	// failure is the result for the smallest input that failed.
	failure *feedback.Context
}

// answer is what the model solution did with one input.
type answer struct {
	stdout    string
	exception *string
	value     *expr.Node
}

// batchKey names a batch of the inputs that were drawn for a context.
type batchKey struct {
	context *suite.Context
	number  int
}

func (s *search) run(ctx context.Context) (err error) {
	plan := s.first().Random
	inputs, err := random.Draw(plan.Generators, plan.Count, plan.Seed)
	if err != nil {
		return atTestcase(s.first(), err)
	}
	if s.student, err = s.newWorker(); err != nil {
		return err
	}
	for number, batch := range random.Batches(inputs, partsPerHarness) {
		started := time.Now()
		answers, err := s.plan.answers.Get(ctx, batchKey{s.context, number}, func() ([]answer, error) { return s.askModel(ctx, batch) })
		if err != nil {
			return atTestcase(s.first(), err)
		}
		failed, err := s.firstFailure(ctx, batch, answers)
		if err != nil || s.failure != nil {
			s.shrink(ctx, failed, time.Since(started))
			return err
		}
	}
	return nil
}

// shrink is a courtesy, which must not cost the other contexts their time.
func (s *search) shrink(ctx context.Context, failed random.Input, round time.Duration) {
	ctx, cancel := context.WithTimeout(ctx, s.clock.left()/3)
	defer cancel()
	rounds := mostRounds
	if len(s.generator.Pack.Compile) > 0 {
		rounds = mostCompiledRounds
	}
	for enough, _ := ctx.Deadline(); rounds > 0 && failed != nil && time.Until(enough) > round; rounds-- {
		batches := random.Batches(random.Smaller(s.first().Random.Generators, failed, inputsPerRound), partsPerHarness)
		if len(batches) == 0 {
			return
		}
		answers, err := s.askModel(ctx, batches[0])
		if err != nil {
			return
		}
		shown := s.failure
		if failed, _ = s.firstFailure(ctx, batches[0], answers); failed == nil {
			s.failure = shown
		}
	}
}

// firstFailure sets s.failure if the submission fails. It returns the input on which it did, if it got as far as one.
func (s *search) firstFailure(ctx context.Context, inputs []random.Input, answers []answer) (random.Input, error) {
	contexts := s.contextsFor(inputs)
	u, err := s.student.buildFor(ctx, contexts)
	if err != nil {
		return nil, err
	}
	if u.failure != nil {
		s.failure = s.notRun(s.context, feedback.CompilationError, "")
		s.failure.Messages = append(s.failure.Messages, s.compilationMessages(*u.failure, contexts)...)
		return nil, nil
	}
	for i, c := range contexts {
		answers[i].expectIn(c.Testcases[0])
		result, err := s.try(ctx, s.student, u, c, nil)
		if err != nil {
			return nil, err
		}
		if result.Status != feedback.Correct {
			s.failure = result
			return inputs[i], nil
		}
	}
	return nil, nil
}

// try takes one input through the test timeline. Hooks are for the random test as a whole.
func (s *search) try(ctx context.Context, w *worker, u *unit, c *suite.Context, observe func(*suite.Testcase, oracle.Observed)) (*feedback.Context, error) {
	t := w.newTrial(c, u, s.left+len(u.contexts)-u.index[c])
	t.overseer = overseer{observe: observe}
	result := t.follow(ctx)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	} else if t.failure != feedback.Correct {
		return nil, &refusal{status: t.failure, messages: t.said}
	}
	return result, nil
}

func (s *search) contextsFor(inputs []random.Input) (contexts []*suite.Context) {
	plan := s.first().Random
	for _, input := range inputs {
		values := map[string]*expr.Node{}
		for i, name := range plan.Names {
			values[name] = plan.Generators[i].Value(input[i])
		}
		context, testcase := *s.context, *s.first()
		testcase.Random, testcase.Description, testcase.Statement = nil, suite.Message{}, testcase.Statement.With(values)
		// Until the model has answered, any value is expected, so that the harness reports one.
		testcase.Return.Expect, testcase.Return.Value = suite.Checked, expr.Scalar(expr.Text, "")
		context.Testcases, context.Limits.Time = []*suite.Testcase{&testcase}, cmp.Or(context.Limits.Time, randomTimeLimit)
		contexts = append(contexts, &context)
	}
	return contexts
}

func (s *search) askModel(ctx context.Context, inputs []random.Input) (answers []answer, err error) {
	solution, contexts := s.first().Random.Solution, s.contextsFor(inputs)
	if s.model == nil {
		if s.model, err = s.hireModel(ctx, solution); err != nil {
			return nil, fmt.Errorf("the model solution %s: %w", solution, err)
		}
	}
	// Its runtime is not to take memory from the submission.
	defer s.model.stopRunner()
	u, err := s.model.buildFor(ctx, contexts)
	if err == nil && u.failure != nil {
		err = errors.New(u.failure.Text)
	}
	if err != nil {
		return nil, fmt.Errorf("the model solution %s does not compile: %w", solution, err)
	}
	for _, c := range contexts {
		var seen oracle.Observed
		result, err := s.try(ctx, s.model, u, c, func(_ *suite.Testcase, observed oracle.Observed) { seen = observed })
		if err != nil {
			return nil, err
		}
		given, usable := answerOf(seen)
		if !usable {
			shown, _ := s.generator.Show(c.Testcases[0].Statement)
			return nil, fmt.Errorf("the model solution %s gave nothing to compare with for %s (%s)", solution, shown, result.Status)
		}
		answers = append(answers, given)
	}
	return answers, nil
}

// hireModel readies the model solution in a folder that the submission cannot reach.
func (s *search) hireModel(ctx context.Context, solution string) (_ *worker, err error) {
	source, err := s.resources.Path(solution)
	if err != nil {
		return nil, err
	}
	language := s.engine.LanguageOf(source, "")
	if language == "" {
		return nil, errors.New("no pack knows its language")
	}
	// The rules for a submission's text, and its options, are not the model's.
	own, rules := *s.site, *s.plan.suite
	rules.SourceChecks, rules.Placed = nil, nil
	own.plan = &plan{suite: &rules, options: s.plan.options, limits: s.plan.limits, strategy: s.plan.strategy, renews: s.plan.renews}
	own.plan.options.Language = nil
	model, err := newEntrant(ctx, &own, language, filepath.Join(s.exchange, "model"))
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			model.close()
		}
	}()
	read, findToolchain := func() error { return model.read(source, "") }, func() error { return model.findToolchain(ctx) }
	for _, step := range []func() error{read, model.gatherFiles, findToolchain, model.findCached} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return model.newWorker()
}

// answerOf reports whether what the model did can be asked of a submission in any language.
func answerOf(seen oracle.Observed) (a answer, usable bool) {
	a.stdout = seen.Stdout
	if seen.Exception != nil {
		a.exception = &seen.Exception.Message
	}
	if seen.Value != nil && seen.Value.Type.Basic() != expr.Nothing {
		a.value = seen.Value
	}
	for node := range a.value.All() {
		// The nodes are the report's own, which nothing else holds.
		if node.Type = node.Type.Basic(); node.Type == expr.Unknown {
			return a, false
		}
	}
	return a, seen.Unfinished == feedback.Correct && seen.ExitCode == 0
}

func (a answer) expectIn(testcase *suite.Testcase) {
	if testcase.Return.Value = a.value; a.value == nil {
		testcase.Return.Expect = suite.Empty
	}
	if testcase.Return.Options.Match == suite.MatchAnything {
		testcase.Return.Expect = suite.Ignored
	}
	if a.stdout != "" || testcase.Stdout.Options.Match == suite.MatchAnything {
		testcase.Stdout.Expect, testcase.Stdout.Text = suite.Checked, a.stdout
	}
	if a.exception != nil {
		testcase.Exception = suite.ExceptionChannel{Expect: suite.Checked, Message: a.exception}
	}
}

func (s *search) judge(_ context.Context, result *feedback.Context) error {
	if s.failure == nil {
		result.Replay, result.Testcases[0].Messages = nil, []feedback.Message{{Text: s.say.Text("random.passed", "count", s.first().Random.Count)}}
		return nil
	}
	*result = *s.failure
	if shown := &result.Testcases[0]; !shown.NotRun {
		shown.Messages = append(slices.Clone(shown.Messages), feedback.Message{Text: s.say.Text("random.failed")})
	}
	return nil
}

func (s *search) close() {
	if s.student != nil {
		s.student.close()
	}
	if s.model != nil {
		s.model.entrant.close()
	}
	_ = files.Remove(s.exchange)
}
