package exam

import (
	"cmp"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unique"

	"tested/feedback"
	"tested/internal/lang/render"
	"tested/internal/report/page"
	"tested/internal/report/phrase"
	"tested/internal/suite"
	"tested/internal/text/excerpt"
	"tested/internal/text/files"
	"tested/internal/text/lazy"
	"tested/internal/text/textio"
)

// testcase is known by its place, since two may look the same and one looks different in each language.
type testcase struct {
	place                 [3]int
	group, context, title string
}

// outcome is all that the statistics need of one testcase's result. A class shares most of it.
type outcome struct {
	testcase unique.Handle[testcase]
	// wrong is what the student gave, if that was wrong.
	wrong  unique.Handle[string]
	passed bool
}

func outcomesOf(j *feedback.Judgement) (outcomes []outcome) {
	g := 0
	for name, group := range j.AllGroups() {
		g++
		for c, context := range group.Contexts {
			for t, one := range context.Testcases {
				outcomes = append(outcomes, outcome{
					testcase: unique.Make(testcase{[3]int{g, c, t}, name, context.Name, one.Title()}),
					wrong:    unique.Make(wrongAnswer(one)), passed: one.Verdict() == feedback.OK,
				})
			}
		}
	}
	return outcomes
}

// concealedTest is a test of a secret context that failed, in the message that staff get in its place.
var concealedTest = lazy.Regexp(`(?m)^  (.+): (?:wrong|runtime error)\n    expected: ".*"\n    generated: (".*")$`)

// concealedLimit is a testcase of a secret context that a limit ended.
var concealedLimit = lazy.Regexp(`(?m): ((?:time|memory|output) limit exceeded)$`)

func wrongAnswer(t feedback.Testcase) string {
	verdict := t.Verdict()
	if !verdict.Failed() {
		return ""
	}
	given := func(channel, text string) string {
		return channel + ": " + cmp.Or(excerpt.Line(strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "⏎")), "nothing")
	}
	for _, test := range t.Tests {
		if test.Status == t.Status && (verdict == feedback.WA || verdict == feedback.RE) {
			return given(test.Channel, test.Generated)
		}
	}
	for _, message := range t.Messages {
		if feedback.ForStudent(message.Permission) {
			continue
		}
		if limit := concealedLimit().FindStringSubmatch(message.Text); limit != nil {
			return limit[1]
		}
		// A crash is the cause of the return value that is missing beside it.
		tests := concealedTest().FindAllStringSubmatch(message.Text, -1)
		if len(tests) > 0 {
			test := tests[max(slices.IndexFunc(tests, func(test []string) bool { return strings.Contains(test[0], ": runtime error\n") }), 0)]
			text, _ := strconv.Unquote(test[2])
			return given(test[1], text)
		}
	}
	return phrase.Verdict(verdict)
}

// statistics counts a group's answer once.
func (e *Exam) statistics() (list []page.Exercise) {
	const mostWrong = 3
	worth, _ := e.maxScores()
	for i, x := range e.Exercises {
		summary := page.Exercise{Name: x.Name, MaxScore: worth[i], Tests: []page.Test{}}
		secrets := x.secretInputs()
		places := map[[3]int]int{}
		var wrong []map[string]int
		for _, p := range e.papers {
			if p.marks == nil || !p.marks[i].graded() {
				continue
			}
			summary.Judged, summary.Mean = summary.Judged+1, summary.Mean+p.marks[i].Score
			for _, o := range p.marks[i].outcomes {
				t := o.testcase.Value()
				at, known := places[t.place]
				if !known {
					at, places[t.place], wrong = len(wrong), len(wrong), append(wrong, map[string]int{})
					input, isSecret := secrets[t.context]
					summary.Tests = append(summary.Tests, page.Test{Group: t.group, Testcase: cmp.Or(input, t.title), Secret: isSecret, Wrong: []page.WrongAnswer{}})
				}
				if o.passed {
					summary.Tests[at].Passed++
				} else if given := o.wrong.Value(); given != "" {
					wrong[at][given]++
				}
			}
		}
		for at, counts := range wrong {
			answers := slices.Sorted(maps.Keys(counts))
			slices.SortStableFunc(answers, func(a, b string) int { return counts[b] - counts[a] })
			for _, given := range answers[:min(len(answers), mostWrong)] {
				summary.Tests[at].Wrong = append(summary.Tests[at].Wrong, page.WrongAnswer{Answer: given, Count: counts[given]})
			}
		}
		summary.Mean = hundredths(summary.Mean / float64(max(summary.Judged, 1)))
		list = append(list, summary)
	}
	return list
}

func hundredths(number float64) float64 { return math.Round(number*100) / 100 }

// longestInput is how much of a secret input is shown.
const longestInput = 300

// secretInputs gives the real input of each secret context, by the name that its results have.
func (x *Exercise) secretInputs() map[string]string {
	var g *render.Generator
	// Without a language of its own, an exercise shows its statements in the first one.
	packs := x.Job.Engine.Packs
	if p, err := packs.Load(cmp.Or(x.Job.ProgrammingLanguage, packs.Names()[0])); err == nil {
		g, _ = render.New(p, cmp.Or(x.Suite.Namespace, "submission"))
	}
	inputs, number := map[string]string{}, 0
	for context := range x.Suite.Contexts() {
		if number++; !context.Secret && !context.Withheld {
			continue
		}
		var lines []string
		for _, t := range context.Testcases {
			lines = append(lines, x.inputOf(t, g))
		}
		inputs[cmp.Or(context.Name, strconv.Itoa(number))] = excerpt.Head(strings.TrimSpace(strings.Join(lines, "\n")), longestInput)
	}
	return inputs
}

func (x *Exercise) inputOf(t *suite.Testcase, g *render.Generator) string {
	var parts []string
	if len(t.Arguments) > 0 {
		parts = append(parts, "arguments: "+strings.Join(t.Arguments, " "))
	}
	if t.Stdin != nil {
		label, text := "stdin: ", t.Stdin.Text
		if source := t.Stdin.Source; source != "" {
			start, _ := files.Read(filepath.Join(x.Job.Resources, source), 2*longestInput) // its name alone will do
			label, text = source+": ", textio.Output(start)
		}
		parts = append(parts, label+strings.TrimSuffix(text, "\n"))
	}
	if g != nil && t.Code != nil {
		parts = append(parts, t.Code[g.Pack.Name])
	} else if g != nil && t.Statement != nil {
		shown, _ := g.Show(t.Statement) // the description stands in for what the language cannot say
		parts = append(parts, shown)
	}
	return cmp.Or(strings.Join(parts, "\n"), t.Description.Text)
}

// histogram has ten bars, or one for each point of a small exam.
func histogram(rows []row, most float64) []page.Bar {
	count := 10
	if most == math.Trunc(most) && most < 10 {
		count = max(int(most), 1)
	}
	bars := make([]page.Bar, count)
	for i := range bars {
		bars[i].From, bars[i].To = hundredths(most*float64(i)/float64(count)), hundredths(most*float64(i+1)/float64(count))
	}
	tallest := 1
	for _, r := range rows {
		if r.total == nil {
			continue
		}
		at := slices.IndexFunc(bars, func(bar page.Bar) bool { return *r.total < bar.To })
		if at < 0 {
			at = count - 1
		}
		bars[at].Count++
		tallest = max(tallest, bars[at].Count)
	}
	for i := range bars {
		bars[i].Percent = 100 * bars[i].Count / tallest
	}
	return bars
}
