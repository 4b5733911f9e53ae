package judge

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"tested/internal/lang/build"
	"tested/internal/lang/render"
	"tested/internal/sandbox"
	"tested/internal/suite"
)

// testsFolder is where a teacher's tests lie in a harness's folder.
const testsFolder = "tested/tests"

func isUnitTest(c *suite.Context) bool { return c.Testcases[0].UnitTest != nil }

// testFileNames returns the names, without their folders, of the suite's files of tests in a language.
func testFileNames(s *suite.Suite, language string) (names []string) {
	for c := range s.Contexts() {
		if !isUnitTest(c) {
			continue
		}
		for _, file := range c.Testcases[0].UnitTest.Files[language] {
			if !slices.Contains(names, path.Base(file)) {
				names = append(names, path.Base(file))
			}
		}
	}
	return names
}

// listUnitTests moves the judgement to a plan in which each unit test is a context.
// The submission has not been read yet, so nothing in it can change how many there are.
func (j *judgement) listUnitTests(ctx context.Context) error {
	language, unlisted := j.entrant.generator.Pack.Name, j.plan
	if len(testFileNames(unlisted.suite, language)) == 0 {
		return nil
	}
	listed, err := unlisted.listed.Get(ctx, language, func() (*plan, error) {
		lister, err := j.newLister(ctx, language)
		if err != nil {
			return nil, err
		}
		var failures error
		whole := unlisted.suite.Replaced(func(c *suite.Context) []*suite.Context {
			if !isUnitTest(c) {
				return []*suite.Context{c}
			}
			tests, err := lister.unitTestsOf(ctx, c)
			failures = errors.Join(failures, atTestcase(c.Testcases[0], err))
			return tests
		})
		return j.exercise.settle(whole), failures
	})
	if err == nil {
		j.plan = listed
	}
	return err
}

// newLister returns a worker with the exercise's files and no program.
func (j *judgement) newLister(ctx context.Context, language string) (*worker, error) {
	if err := j.settlePolicy(); err != nil {
		return nil, err
	}
	if err := build.Probe(ctx, j.entrant.generator.Pack); err != nil {
		return nil, err
	}
	en, err := newEntrant(ctx, &j.site, language, filepath.Join(j.scratch(), "listing"))
	if err != nil {
		return nil, err
	}
	j.atCleanUp(en.close)
	en.program = build.Program{Generator: en.generator}
	if err := errors.Join(en.gatherFiles(), en.findToolchain(ctx)); err != nil {
		return nil, err
	}
	if err := errors.Join(en.findCached(), j.slot.Enlarge(roomFor(j.plan.suite, j.resources, en.seed, 1))); err != nil {
		return nil, err
	}
	return en.newWorker()
}

// unitTestsOf returns a context for each test in the files of c. They share what c is worth.
func (w *worker) unitTestsOf(ctx context.Context, c *suite.Context) (contexts []*suite.Context, err error) {
	files := c.Testcases[0].UnitTest.Files
	for _, file := range files[w.generator.Pack.Name] {
		tests, err := w.listFile(ctx, file, c.Env)
		if err != nil {
			return nil, fmt.Errorf("listing the tests in %s: %w", file, err)
		}
		for _, test := range tests {
			context, testcase := *c, *c.Testcases[0]
			testcase.UnitTest, testcase.Description.Text = &suite.UnitTest{Files: files, File: file, ID: test.ID}, test.Title
			context.Testcases = []*suite.Testcase{&testcase}
			contexts = append(contexts, &context)
		}
	}
	if c.Worth != nil {
		for _, context := range contexts {
			context.Worth = &suite.Worth{Accepted: c.Worth.Accepted / float64(len(contexts))}
		}
	}
	return contexts, nil
}

type listedTest struct {
	ID    string `json:"id"`
	Title string `json:"title"`
}

func (w *worker) listFile(ctx context.Context, file string, env map[string]string) (tests []listedTest, err error) {
	framework := w.generator.Pack.UnitTests
	u, texts, err := w.unitWithTests(file)
	if err != nil {
		return nil, err
	}
	builder := w.builder
	builder.Env = env
	if err := builder.WriteBare(u, texts); err != nil {
		return nil, err
	}
	result, err := builder.Ask(ctx, framework.List, u, w.dir.Path)
	if err != nil {
		return nil, err
	} else if result.Exceeded != sandbox.None {
		status, _ := limitOutcome(result.Exceeded)
		return nil, errors.New(status.String())
	}
	for decoder := json.NewDecoder(bytes.NewReader(result.Stdout)); ; {
		var test listedTest
		if err := decoder.Decode(&test); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
		tests = append(tests, test)
	}
	if len(tests) == 0 {
		return nil, fmt.Errorf("%s finds no test to run", framework.Title)
	}
	return tests, nil
}

// unitWithTests returns a unit for a file of tests, and what its folder needs of the resources.
func (en *entrant) unitWithTests(file string) (u *render.Unit, texts map[string]string, err error) {
	u, texts = en.bareUnit(), map[string]string{}
	u.TestFile = path.Join(testsFolder, path.Base(file))
	for _, name := range en.generator.Pack.UnitTests.Beside {
		text, err := en.resources.Text(suite.Content{Source: path.Join(path.Dir(file), name)})
		if err == nil {
			texts[path.Join(testsFolder, name)] = text
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, nil, err
		}
	}
	texts[u.TestFile], err = en.resources.Text(suite.Content{Source: file})
	return u, texts, err
}
