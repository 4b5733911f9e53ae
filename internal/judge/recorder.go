package judge

import (
	"errors"
	"slices"
	"sync"

	"tested/feedback"
	"tested/internal/judge/grade"
	"tested/internal/suite"
	"tested/internal/text/messages"
)

// recorder puts results in the suite's order, grades each group, and hands all that to a teller.
// It alone decides what is skipped, so the result is the same in whatever order contexts finish.
// It can be closed at any moment, from any goroutine: contexts without a result are then
// shown as not run, and later results are dropped.
type recorder struct {
	mu     sync.Mutex
	teller *teller
	say    messages.Catalogue
	result *feedback.Judgement
	closed bool
	// noted is the status of the judgement as a whole, apart from its contexts.
	noted feedback.Status
	// refused is its verdict, if that is not the usual one for that status.
	refused feedback.Verdict

	narrator narrator
	grader   func(*suite.Group, []grade.Child) (feedback.Grade, error)
	agenda   []agendaItem
	groups   map[*suite.Group]*recordedGroup
	// open holds the groups that have begun and not ended, the root first.
	open []*recordedGroup
	// early holds results that are in before their turn.
	early map[*suite.Context]*feedback.Context
	told  map[*suite.Context]bool
	// abandon stops the work on a context that turns out to be skipped.
	abandon map[*suite.Context]func()
}

// agendaItem opens a group, is a context, or else closes a group.
type agendaItem struct {
	opens   *suite.Group
	context *suite.Context
}

type recordedGroup struct {
	source *suite.Group
	// result belongs to the teller.
	result   *feedback.Group
	status   feedback.Status
	children []grade.Child
	// skipping, once set, tells why the rest is skipped; skipped is set if that is all of it.
	skipping string
	skipped  bool
}

func newRecorder(listener feedback.Listener, say messages.Catalogue) *recorder {
	return &recorder{
		teller: newTeller(listener), say: say, result: &feedback.Judgement{},
		open: []*recordedGroup{{result: &feedback.Group{}}}, groups: map[*suite.Group]*recordedGroup{},
		early: map[*suite.Context]*feedback.Context{}, told: map[*suite.Context]bool{}, abandon: map[*suite.Context]func(){},
	}
}

func (r *recorder) whileOpen(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.closed {
		change()
	}
}

// expect says that the results of the narrator's suite are to come, and how its groups are graded.
func (r *recorder) expect(n narrator, grader func(*suite.Group, []grade.Child) (feedback.Grade, error)) {
	r.whileOpen(func() {
		r.narrator, r.grader, r.open[0].source = n, grader, n.plan.suite.Root()
		r.result.Language, r.result.Scored = n.generator.Pack.Name, n.plan.suite.Scored
		r.plan(r.open[0].source)
	})
}

func (r *recorder) plan(parent *suite.Group) {
	for context, group := range parent.Children() {
		r.agenda = append(r.agenda, agendaItem{group, context})
		if group != nil {
			result := &feedback.Group{Name: group.Name, Hidden: group.Hidden, Permission: group.Permission, Scored: r.result.Scored}
			r.groups[group] = &recordedGroup{source: group, result: result}
			r.plan(group)
			r.agenda = append(r.agenda, agendaItem{})
		}
	}
}

// note adds to what is said of the judgement as a whole.
func (r *recorder) note(status feedback.Status, messages []feedback.Message, annotations []feedback.Annotation) {
	r.whileOpen(func() {
		r.noted, r.result.Status = max(r.noted, status), max(r.result.Status, status)
		r.result.Messages = append(r.result.Messages, messages...)
		for _, annotation := range annotations {
			if !slices.Contains(r.result.Annotations, annotation) {
				r.result.Annotations = append(r.result.Annotations, annotation)
			}
		}
	})
}

// fail records why the judgement cannot go on.
func (r *recorder) fail(err error) {
	status, list := explain(r.say, err)
	r.note(status, list, nil)
	if refused, ok := errors.AsType[*refusal](err); ok {
		r.note(status, nil, refused.annotations)
		if refused.verdict != "" {
			r.whileOpen(func() { r.refused = refused.verdict })
		}
	}
}

func (r *recorder) tellStaff(text string) {
	r.note(feedback.Correct, []feedback.Message{forStaff(text)}, nil)
}

func (r *recorder) noteGroup(group *suite.Group, messages []feedback.Message) {
	r.whileOpen(func() { r.teller.note(r.groups[group].result, messages) })
}

func (r *recorder) statusSoFar() (status feedback.Status) {
	r.whileOpen(func() { status = r.result.Status })
	return status
}

func (r *recorder) annotations() (all []feedback.Annotation) {
	r.whileOpen(func() { all = slices.Clone(r.result.Annotations) })
	return all
}

// claim reports whether a context's result is still wanted. If it ceases to be, abandon is called.
func (r *recorder) claim(context *suite.Context, abandon func()) (wanted bool) {
	r.whileOpen(func() {
		if wanted = !r.told[context]; wanted {
			r.abandon[context] = abandon
		}
	})
	return wanted
}

func (r *recorder) context(context *suite.Context, result *feedback.Context) {
	r.whileOpen(func() {
		r.early[context] = result
		r.advance(false)
	})
}

// advance tells what is ready, or with force everything that is left.
func (r *recorder) advance(force bool) {
	for ; len(r.agenda) > 0; r.agenda = r.agenda[1:] {
		switch item, current := r.agenda[0], r.open[len(r.open)-1]; {
		case item.opens != nil:
			r.openGroup(r.groups[item.opens], current)
		case item.context == nil:
			r.closeGroup(current)
		case current.skipping != "":
			r.add(item.context, r.narrator.notRun(item.context, feedback.Wrong, current.skipping), current)
		case r.early[item.context] != nil:
			r.add(item.context, r.early[item.context], current)
		case force:
			r.add(item.context, r.narrator.notRun(item.context, feedback.Wrong, ""), current)
		default:
			return
		}
	}
}

func (r *recorder) openGroup(group, parent *recordedGroup) {
	group.skipping = parent.skipping
	for _, needed := range group.source.DependsOn {
		if earlier := r.groups[needed]; group.skipping == "" && earlier != nil && earlier.status != feedback.Correct {
			group.skipping = r.say.Text("skip.dependency", "name", needed.Name)
		}
	}
	group.skipped, r.open = group.skipping != "", append(r.open, group)
	r.teller.startGroup(group.result, parent.result)
}

func (r *recorder) closeGroup(group *recordedGroup) {
	r.open = r.open[:len(r.open)-1]
	given, parent := r.grade(group), r.open[len(r.open)-1]
	r.teller.endGroup(group.result, group.status, given)
	r.count(parent, grade.Child{Grade: given, Skipped: group.skipped, Barred: group.skipped && parent.skipping == ""}, group.status)
}

func (r *recorder) grade(group *recordedGroup) (given feedback.Grade) {
	err := guarded(func() (err error) {
		given, err = r.grader(group.source, group.children)
		return err
	})
	if err != nil {
		_, list := explain(r.say, err)
		given.Verdict, group.status = feedback.TSF, feedback.InternalError
		r.teller.note(group.result, list)
	}
	return given
}

func (r *recorder) add(context *suite.Context, result *feedback.Context, group *recordedGroup) {
	if abandon := r.abandon[context]; abandon != nil {
		abandon()
	}
	r.told[context] = true
	delete(r.abandon, context)
	delete(r.early, context)
	result = r.narrator.presented(context, result)
	r.count(group, grade.Child{Grade: result.Grade, Skipped: group.skipping != ""}, result.Status)
	r.teller.context(result, group.result)
}

func (r *recorder) count(group *recordedGroup, child grade.Child, status feedback.Status) {
	group.children = append(group.children, child)
	group.status, r.result.Status = max(group.status, status), max(r.result.Status, status)
	rejected := !child.Skipped && !slices.Contains([]feedback.Verdict{feedback.OK, feedback.NC, feedback.CE}, child.Verdict)
	if rejected && group.source.Grading.StopOnReject && group.skipping == "" {
		group.skipping = r.say.Text("skip.rejected")
	}
}

// close is called once. It returns when the listener has heard everything.
func (r *recorder) close() *feedback.Judgement {
	j, root := r.result, (*recordedGroup)(nil)
	r.whileOpen(func() {
		r.closed, root = true, r.open[0]
		if r.advance(true); r.grader != nil {
			j.Grade = r.grade(root)
			j.Status = max(j.Status, root.status)
		}
		switch {
		case r.refused != "":
			j.Verdict = r.refused
		case r.noted != feedback.Correct && j.Verdict != feedback.TSF:
			j.Verdict = r.noted.Verdict()
		case j.Verdict == feedback.OK && j.Score >= j.MaxScore:
			j.Status = feedback.Correct
		}
	})
	r.teller.end(j, root.result)
	return j
}
