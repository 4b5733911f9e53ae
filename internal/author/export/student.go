package export

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/author/exercise"
	"tested/internal/author/jury"
	"tested/internal/format/document"
	"tested/internal/format/yamlsuite"
	"tested/internal/judge"
	"tested/internal/suite"
	"tested/internal/text/files"
	"tested/internal/text/textio"
)

// ForStudents makes a course that students can run, without solutions, secret and staff tests, or what only those use.
// It takes only the files that it knows to be needed, so that one that it does not understand stays behind.
func ForStudents(r Request) (*Bundle, error) {
	all, err := exercise.Find([]string{r.Dir}, nil)
	if err != nil {
		return nil, err
	}
	b := &Bundle{}
	for _, found := range all {
		name, _ := filepath.Rel(r.Dir, found.Dir)
		h := handout{Exercise: found.Exercise, engine: r.Engine, languages: r.Languages}
		reason, err := "", found.Err
		if err == nil {
			reason, err = h.fill(found.Skip)
		}
		if err != nil {
			reason = "broken: " + err.Error()
		}
		if reason != "" {
			b.Notes = append(b.Notes, fmt.Sprintf("%s: left out, as it is %s", found.Dir, reason))
			continue
		}
		b.Notes = append(b.Notes, h.Notes...)
		if b.addAll(filepath.ToSlash(name), h.Files); h.dropped > 0 {
			b.Notes = append(b.Notes, fmt.Sprintf("%s: left out %d of its tabs and contexts", found.Dir, h.dropped))
		}
	}
	if len(b.Files) == 0 {
		return nil, errors.New(strings.Join(append(b.Notes, "found no exercise for students in "+r.Dir), "\n"))
	}
	return b, nil
}

// handout is one exercise on its way to students.
type handout struct {
	*exercise.Exercise
	Bundle
	engine *judge.Engine
	// languages are those for the statement of an exercise that names none.
	languages []string
	// resources holds the files beside the suite, and answers the names of those that give a solution away.
	resources map[string]File
	answers   []string
	dropped   int
}

// fill returns why the exercise cannot be handed out, if it cannot.
func (h *handout) fill(skip exercise.Skip) (reason string, err error) {
	if skip != "" {
		return string(skip), nil
	}
	job, err := h.BareJob(exercise.Choice{}, h.engine)
	switch {
	case err != nil:
		return "", err
	case jury.IsPackage(job):
		return h.fillPackage(job)
	case h.Format != nil:
		return "a Moe task, whose tests cannot be taken apart", nil
	}
	whole, err := exercise.LoadSuite(job)
	if err != nil {
		return "", err
	}
	data, err := files.Read(filepath.Join(job.Resources, job.TestSuite), document.MaxBytes)
	if err := errors.Join(err, h.findAnswers(job, whole)); err != nil {
		return "", err
	}
	settings, err := settingsOf(h.Exercise)
	if err != nil {
		return "", err
	}
	original := textio.File(data)
	text, reason, err := h.prune(job.TestSuite, original, whole)
	if reason == "" && h.isAnswer(settings.Text) {
		reason = "set up by a config.json that names a solution"
	}
	if reason != "" || err != nil {
		return reason, err
	}
	inside, _ := filepath.Rel(h.Dir, job.Resources)
	h.add("config.json", settings)
	h.add(path.Join(inside, job.TestSuite), File{Text: text})
	delete(h.resources, job.TestSuite)
	h.dropUnitTests(text, whole)
	used := h.addUsed(inside, text+settings.Text+h.besideUnitTests(text, whole))
	return "", h.addOwnFiles(original, used)
}

// prune returns the text of the students' suite, or else why there is none.
func (h *handout) prune(name, source string, whole *suite.Suite) (text, reason string, err error) {
	if extension := strings.ToLower(path.Ext(name)); extension != ".yaml" && extension != ".yml" || whole.Programs {
		if hasSecrets(whole) || h.isAnswer(source) {
			return "", "no YAML suite, and has tests that are not for students", nil
		}
		return source, "", nil
	}
	p := pruner{isAnswer: h.isAnswer}
	if text, err = p.prune(source); err != nil || text == "" {
		return "", "without a test that is for students", err
	}
	// The real reader has the last word.
	left, err := yamlsuite.Parse(name, text)
	if err == nil && hasSecrets(left) {
		err = errors.New("its secret tests cannot be told from the others")
	}
	h.dropped = p.dropped
	return text, "", err
}

// dropUnitTests forgets the files of tests that the students' suite does not name, so that no comment brings one along.
func (h *handout) dropUnitTests(text string, whole *suite.Suite) {
	for context := range whole.Contexts() {
		if test := context.Testcases[0].UnitTest; test != nil {
			for _, file := range slices.Concat(slices.Collect(maps.Values(test.Files))...) {
				if !mentionsPath(text, file) {
					delete(h.resources, path.Clean(file))
				}
			}
		}
	}
}

// besideUnitTests names the files that a framework takes along with the files of tests that a text names.
func (h *handout) besideUnitTests(text string, whole *suite.Suite) (names string) {
	for context := range whole.Contexts() {
		test := context.Testcases[0].UnitTest
		if test == nil {
			continue
		}
		for language, files := range test.Files {
			p, err := h.engine.Packs.Load(language)
			for _, file := range files {
				if err != nil || p.UnitTests == nil || !mentionsPath(text, file) {
					continue
				}
				for _, name := range p.UnitTests.Beside {
					names += "\n" + path.Join(path.Dir(file), name)
				}
			}
		}
	}
	return names
}

func hasSecrets(s *suite.Suite) bool {
	for context := range s.Contexts() {
		if context.Secret || context.Withheld || slices.ContainsFunc(context.Testcases, func(t *suite.Testcase) bool {
			return t.Random != nil || t.Stdout.Options.HideExpected || t.Stderr.Options.HideExpected || t.Files.Options.HideExpected ||
				slices.ContainsFunc(t.Dialogue.Texts(), func(text suite.TextChannel) bool { return text.Options.HideExpected })
		}) {
			return true
		}
	}
	return slices.ContainsFunc(s.Groups, func(g *suite.Group) bool { return !feedback.ForStudent(g.Permission) })
}

// findAnswers notes the resources that are solutions, copies of one, or code that uses one.
func (h *handout) findAnswers(job exercise.Job, whole *suite.Suite) (err error) {
	if h.resources, err = filesIn(job.Resources); err != nil {
		return err
	}
	for context := range whole.Contexts() {
		if plan := context.Testcases[0].Random; plan != nil {
			h.answers = append(h.answers, plan.Solution)
		}
	}
	solutions, err := h.Solutions("", h.engine)
	var solved []string
	for _, solution := range solutions {
		solved = append(solved, textOf(File{Origin: solution}))
	}
	for name, file := range h.resources {
		if h.isCode(name) && (exercise.IsNamedAsSolution(name) || slices.Contains(solved, textOf(file))) {
			h.answers = append(h.answers, name)
		}
	}
	for known := 0; known < len(h.answers); {
		known = len(h.answers)
		for name, file := range h.resources {
			if h.isCode(name) && !slices.Contains(h.answers, name) && h.isAnswer(textOf(file)) {
				h.answers = append(h.answers, name)
			}
		}
	}
	return err
}

func (h *handout) isCode(name string) bool { return h.engine.Packs.LanguageOf("", name) != "" }

func (h *handout) isAnswer(text string) bool {
	return slices.ContainsFunc(h.answers, func(name string) bool { return mentions(text, name) })
}

// mentions reports whether a text names a file, or imports it as a module.
func mentions(text, file string) bool {
	base := path.Base(file)
	stem := strings.TrimSuffix(base, path.Ext(base))
	if stem == "" || !strings.Contains(text, stem) {
		return false
	}
	const edge = `[^\pL\pN_-]`
	return regexp.MustCompile(`(?:^|` + edge + `)` + regexp.QuoteMeta(base) + `(?:$|` + edge + `)` +
		`|\b(?:import|from|require)\b[\s("'./\w,]*\b` + regexp.QuoteMeta(stem) + `\b`).MatchString(text)
}

// textOf returns the start of a file, or nothing if it cannot be read. Copying it then says why.
func textOf(file File) string {
	data, _ := files.Read(file.Origin, files.MaxSettings)
	return textio.File(data)
}

// addUsed adds the resources that a text names, and those that their code names. It returns all that text.
func (h *handout) addUsed(under, text string) string {
	for news := text; news != ""; text += news {
		named := news
		news = ""
		for _, name := range slices.Sorted(maps.Keys(h.resources)) {
			// A suite gives a whole path, which tells open/1.out from secret/1.out.
			if file := h.resources[name]; mentionsPath(named, name) && !slices.Contains(h.answers, name) {
				h.add(path.Join(under, name), file)
				if delete(h.resources, name); h.isCode(name) {
					news += "\n" + textOf(file)
				}
			}
		}
	}
	return text
}

func mentionsPath(text, file string) bool {
	if !strings.Contains(file, "/") {
		// A longer path that ends in this name is another file's.
		text = regexp.MustCompile(`[\pL\pN_-]/`+regexp.QuoteMeta(file)).ReplaceAllString(text, "")
	} else if !strings.Contains(text, file) {
		return false
	}
	return mentions(text, file)
}

// addOwnFiles adds the statement, and the working directory less what only the tests that were left out name.
func (h *handout) addOwnFiles(original, used string) error {
	if err := h.addDescription(); err != nil {
		return err
	}
	workdir, err := filesIn(filepath.Join(h.Dir, "workdir"))
	maps.DeleteFunc(workdir, func(name string, _ File) bool {
		named := func(text string) bool {
			return mentionsPath(text, name) || mentions(text, name) && !strings.Contains(original, name)
		}
		return h.dropped > 0 && named(original) && !named(used)
	})
	h.addAll("workdir", workdir)
	return err
}
