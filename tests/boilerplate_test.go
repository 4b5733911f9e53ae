package tests

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"testing"

	"tested/internal/lang/pack"
	"tested/internal/text/files"
)

// A language gets as many of these tabs as it can express.
const (
	tabOfTexts = `
- tab: Texts
  testcases:
    - {expression: 'join_up("a", "b")', return: ab}
    - {statement: 'say_it("a")', stdout: a}
    - {expression: GREETING, return: hello}
    - {stdin: a, stdout: b}
`
	tabOfNumbers = `
- tab: Numbers
  testcases:
    - {expression: 'is_near(10000000000, 2.5, True)', return: true}
    - {expression: LIMIT, return: 3}
`
	tabOfLists = `
- tab: Lists
  testcases:
    - {expression: 'position([], "a")'}
    - {expression: 'position([["a"]], "a")', return: 0}
    - {expression: 'position([[""]], "")', exception: empty}
`
	tabOfObjects = `
- tab: Objects
  contexts:
    - testcases:
        - statement: tally = Tally(1)
        - statement: tally.add_all({1, 2})
        - {expression: tally.total, return: 4}
        - {expression: 'shares(tally)', return: {a: 0.5}}
`
)

func TestBoilerplateBuildsAndDefinesWhatTheSuiteCalls(t *testing.T) {
	lacksSomething := regexp.MustCompile(`(?i)compilation error|internal error|not defined|not found|no attribute|not a function|SyntaxError`)
	for _, name := range (pack.Library{}).Names() {
		t.Run(name, func(t *testing.T) {
			need(t, name)
			t.Parallel()
			language, err := pack.Library{}.Load(name)
			check(t, err)
			suite := tabOfTexts
			for _, tab := range []struct {
				text string
				fits bool
			}{
				{tabOfNumbers, slices.Contains(language.Types.Supported, "integer")},
				{tabOfLists, slices.Contains(language.Types.Supported, "sequence")},
				{tabOfObjects, slices.Contains(language.Constructs, pack.Objects)},
			} {
				if tab.fits {
					suite += tab.text
				}
			}
			dir := t.TempDir()
			source := filepath.Join(dir, "start."+language.Extensions[0])
			check(t, files.Write(dir, "suite.yaml", suite))
			printedBy(t, "describe", dir, "-p", name, "--boilerplate", "-o", source)
			command := exec.Command(binary, "run", dir, "-p", name, "-s", source, "--lint=false")
			report, _ := command.CombinedOutput()
			if command.ProcessState.ExitCode() != 1 || lacksSomething.Match(report) {
				t.Errorf("want only wrong answers and runtime errors, got\n%s", report)
			}
		})
	}
}
