package answer

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"tested/internal/author/handin"
	"tested/internal/text/lazy"
)

// outputEnding is what a file of output may have after its test's name.
var outputEnding = lazy.Regexp(`(?i)(?:\.(?:out|ans))?(?:\.txt)?$`)

// output is a file that could hold a test's output.
type output struct {
	handin.File
	// isNamed is set if it, or its folder, has the question's name.
	isNamed bool
	// spellings are its path without an ending, and also without what a copy or the question's name adds.
	spellings []string
}

// fit is the length of the longest end of a test's path that the file is named after, or 0.
func (o output) fit(test string) int {
	for rest, more := strings.ToLower(test), true; more; _, rest, more = strings.Cut(rest, "/") {
		if slices.ContainsFunc(o.spellings, func(name string) bool { return strings.HasSuffix("/"+name, "/"+rest) }) {
			return len(rest)
		}
	}
	return 0
}

// outputsFor lists the files that are not for another question. Where several ask for output, a file must say which.
func (m *matcher) outputsFor(at int) (list []output) {
	q := m.questions[at]
	hasRival := slices.ContainsFunc(m.questions, func(other *Question) bool { return other != q && other.outputs })
	prefix := regexp.MustCompile(`^` + regexp.QuoteMeta(strings.ToLower(q.Name)) + `[ ._-]*`)
	for _, file := range m.sent {
		named := namings(m.questions, file.Name)
		o := output{File: file, isNamed: named[at] >= byFolder}
		if !o.isNamed && (hasRival || slices.Max(named) >= byFolder) {
			continue
		}
		folder, whole := path.Split(outputEnding().ReplaceAllString(strings.ToLower(file.Name), ""))
		for _, name := range []string{whole, prefix.ReplaceAllString(whole, "")} {
			o.spellings = append(o.spellings, folder+name)
		}
		// "case-2" may be a test of its own, and no copy of "case".
		if !slices.ContainsFunc(q.tests, func(test string) bool { return o.fit(test) > 0 }) {
			o.spellings = []string{copyMark().ReplaceAllString(o.spellings[0], ""), copyMark().ReplaceAllString(o.spellings[1], "")}
		}
		list = append(list, o)
	}
	return list
}

// outputs gathers the answer to a question that asks for output files: one for each test.
func (m *matcher) outputs(at int) *Answer {
	q, all := m.questions[at], m.outputsFor(at)
	a, r := &Answer{Files: map[string]string{}}, &reader{}
	var missing []string
	for _, test := range q.tests {
		fitting := slices.DeleteFunc(slices.Clone(all), func(o output) bool { return o.fit(test) == 0 })
		if len(fitting) == 0 && len(q.tests) == 1 {
			fitting = slices.DeleteFunc(slices.Clone(all), func(o output) bool {
				return !o.isNamed && len(m.questions) > 1 || q.library.LanguageOf("", o.Name) != ""
			})
		}
		if len(fitting) == 0 {
			missing = append(missing, test)
			continue
		}
		slices.SortStableFunc(fitting, func(a, b output) int {
			return -cmp.Or(a.fit(test)-b.fit(test), rank(a.isNamed)-rank(b.isNamed), a.Upload.Compare(b.Upload),
				cmp.Compare(a.Modified.Sub(b.Modified)/time.Minute, 0), rank(path.Ext(a.Name) == ".out")-rank(path.Ext(b.Name) == ".out"))
		})
		best := fitting[0]
		data, problem := r.bytes(best.File, maxOutput)
		if problem != "" {
			m.notes = append(m.notes, best.Name+" "+problem)
			continue
		}
		a.Files[test+".out"], a.Sent = string(data), append(a.Sent, best.Name)
		var rivals []string
		for _, other := range fitting[1:] {
			if other.fit(test) == best.fit(test) {
				rivals = append(rivals, other.Name)
			}
		}
		if len(rivals) > 0 {
			m.note(q, "judged %s, and not %s", best.Name, List(rivals))
		}
	}
	if len(a.Sent) == 0 {
		return nil
	}
	if a.isPartial = len(missing) > 0; a.isPartial {
		m.note(q, "no output for %s", List(missing))
	}
	return a
}
