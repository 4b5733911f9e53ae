package jury

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"tested/feedback"
	"tested/internal/report/phrase"
	"tested/internal/report/progress"
	"tested/internal/suite"
)

// measuringLimit holds for the runs that the time limit is derived from.
const measuringLimit = time.Minute

// ErrNoLimit says that the time limit cannot be derived on this machine.
var ErrNoLimit = errors.New("the package gives no time limit, and no accepted submission passes a case here to derive one from; set one with --time-limit")

// Limit is the CPU time for each case.
type Limit struct {
	Time   time.Duration
	Origin string
}

func (l Limit) String() string { return fmt.Sprintf("time limit %g s, %s", l.Time.Seconds(), l.Origin) }

// derives reports whether the limit has to come from the examples. Output files take no time.
func (j *Jury) derives() bool { return j.given.Time == 0 && !j.problem.Suite.OpenData }

// share is how many of an example's runs must be in time.
type share int

const (
	noCases share = iota
	someCases
	allCases
)

func (j *Jury) setsLimit(example *Example) share {
	if example.Expectation == nil || example.Lacking != nil {
		return noCases
	}
	some, all := false, true
	for context := range j.problem.Suite.Contexts() {
		sets := example.mustBeInTime(context.Name)
		some, all = some || sets, all && sets
	}
	switch {
	case all:
		return allCases
	case some:
		return someCases
	}
	return noCases
}

// InTurn lists the examples in the best order to judge them: those that the
// limit waits for or, once that is known, those that may take all of it.
func (j *Jury) InTurn() []*Example {
	var first, last []*Example
	for _, example := range j.Examples {
		if (j.setsLimit(example) == allCases) == j.derives() {
			first = append(first, example)
		} else {
			last = append(last, example)
		}
	}
	return append(first, last...)
}

// measure judges an example once, on the cases for which it must be in time.
func (j *Jury) measure(ctx context.Context, example *Example) (*feedback.Judgement, error) {
	example.measuring.Do(func() {
		if j.setsLimit(example) == allCases {
			example.measured, example.err = j.run(ctx, example, measuringLimit, example.Expectation, nil)
		} else {
			example.measured, example.err = j.run(ctx, example, measuringLimit, nil, example.mustBeInTime)
		}
	})
	return example.measured, example.err
}

func keepCases(group *suite.Group, keep func(name string) bool) {
	group.Contexts = slices.DeleteFunc(group.Contexts, func(c *suite.Context) bool { return !keep(c.Name) })
	for _, inner := range group.Groups {
		keepCases(inner, keep)
	}
}

// Limit returns the time limit, and derives it first if need be.
func (j *Jury) Limit(ctx context.Context, pool progress.Pool) (Limit, error) {
	if !j.derives() {
		return j.given, nil
	}
	j.deriving.Do(func() {
		key := j.key(ctx)
		if j.derived, j.limitErr = j.derive(ctx, pool); j.limitErr == nil {
			j.remember(key, j.derived)
		}
	})
	return j.derived, j.limitErr
}

func (j *Jury) limitSetters() []*Example {
	return slices.DeleteFunc(slices.Clone(j.Examples), func(e *Example) bool { return j.setsLimit(e) == noCases })
}

func (j *Jury) derive(ctx context.Context, pool progress.Pool) (Limit, error) {
	examples := j.limitSetters()
	progress.Run(ctx, pool, len(examples), func(at int) error {
		_, err := j.measure(ctx, examples[at])
		return err
	}, func(int, error) {})
	if ctx.Err() != nil {
		return Limit{}, ctx.Err()
	}
	var slowest time.Duration
	name, passed, failure := "", false, error(nil)
	for _, example := range examples {
		if example.err != nil {
			return Limit{}, example.err
		}
		switch cause := phrase.Cause(example.measured); {
		case example.measured.Verdict == feedback.TSF:
			failure = errors.New(cause)
		case failure == nil && cause != "":
			failure = fmt.Errorf("%w\n%s: %s", ErrNoLimit, example.Name, cause)
		}
		for _, c := range contexts(example.measured.Groups) {
			if passed = passed || c.Verdict == feedback.OK; c.Verdict != feedback.TL && c.CPUTime > slowest {
				slowest, name = c.CPUTime, example.Name
			}
		}
	}
	if !passed {
		return Limit{}, cmp.Or(failure, ErrNoLimit)
	}
	timing := j.problem.Timing
	return Limit{timing.Derive(slowest), fmt.Sprintf("from %g × the %.2f s of %s", timing.Multiplier, slowest.Seconds(), name)}, nil
}

func contexts(groups []*feedback.Group) (all []*feedback.Context) {
	for _, group := range groups {
		all = slices.Concat(all, group.Contexts, contexts(group.Groups))
	}
	return all
}

// TooClose says so if a judged example must be in time, and a limit that was not derived leaves it less room than the package wants.
func (j *Jury) TooClose(example *Example, judgement *feedback.Judgement) string {
	var slowest *feedback.Context
	for _, c := range contexts(judgement.Groups) {
		if example.mustBeInTime(c.Name) && c.Verdict != feedback.TL && (slowest == nil || c.CPUTime > slowest.CPUTime) {
			slowest = c
		}
	}
	multiplier := j.problem.Timing.Multiplier
	if j.given.Time == 0 || slowest == nil || float64(slowest.CPUTime)*multiplier <= float64(j.given.Time) {
		return ""
	}
	return fmt.Sprintf("%s takes %.2f s, and the time limit is less than %g times that", slowest.Name, slowest.CPUTime.Seconds(), multiplier)
}
