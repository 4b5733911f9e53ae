package tested_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"tested"
	"tested/feedback"
	"tested/internal/sandbox"
)

// bothWays runs a test in slots with namespaces, if the machine has them, and in plain ones.
func bothWays(t *testing.T, test func(*testing.T)) {
	lacks := ""
	if _, err := exec.LookPath("bash"); err != nil {
		lacks = "bash"
	}
	for _, feature := range sandbox.Features() {
		if !feature.Available {
			lacks = feature.Name
		}
	}
	if lacks != "" && os.Getenv("TESTED_REQUIRE_TOOLCHAINS") != "" {
		t.Fatal("the machine lacks " + lacks)
	} else if lacks != "" {
		t.Skip("skipping, as the machine lacks " + lacks)
	}
	for _, namespaces := range []string{"on", "off"} {
		t.Run("namespaces "+namespaces, func(t *testing.T) {
			t.Setenv("TESTED_NAMESPACES", namespaces)
			test(t)
		})
	}
}

// judged returns the verdict of the file called source, and the whole result as text.
func judged(t *testing.T, c tested.EngineConfig, dir, exercise, source string) (feedback.Verdict, string) {
	engine, x := prepared(t, c, filepath.Join(dir, exercise))
	result := engine.Judge(t.Context(), x, tested.Submission{Source: filepath.Join(dir, source)})
	text, err := json.Marshal(result)
	if err != nil {
		t.Fatal(err)
	}
	return result.Verdict, string(text)
}

func TestConfinedAuthorsGetOnlyWhatTheTimelinePromises(t *testing.T) {
	outside := writeTree(t, map[string]string{"key": "of the server"})
	dir := writeTree(t, map[string]string{
		"s.py": "open('left', 'w').write('by the submission'); print('a')",
		"ex/suite.yaml": `
hooks:
  - {time: 20, run: bash hook.sh}
  - {time: 35, pipeline: test, run: 'cp $BOXDIR/left $TDIR/left'}
  - {time: 65, run: 'cat $TDIR/left'}
tabs:
  - tab: T
    testcases: [{stdin: a, stdout: {oracle: custom_check, file: check.py, name: check, data: a}}]
`,
		"ex/hook.sh": fmt.Sprintf(`exec 2>&-; grep -q print "$SOURCE" && : > "$TMPDIR/f" && : > "$TDIR/f" || exit 1
			cat %s/key >/dev/null && echo hook-reads; (: > "$PDIR/new") && echo hook-writes
			ln -s / "$TDIR/link" && echo hook-links; [ -n "$SERVER_TOKEN" ] && echo hook-inherits; :`, outside),
		"ex/check.py": fmt.Sprintf(`import os
from evaluation_utils import EvaluationResult, Message
def check(context):
    open(context.execution_directory + "/left").close()
    seen = ["check-inherits"] * ("SERVER_TOKEN" in os.environ)
    try:
        open(%q).close()
        seen.append("check-reads")
    except OSError:
        pass
    return EvaluationResult(True, "a", "a", [Message(text) for text in seen])
`, outside+"/key"),
	})
	t.Setenv("SERVER_TOKEN", "x")
	bothWays(t, func(t *testing.T) {
		for _, confined := range []bool{true, false} {
			verdict, text := judged(t, tested.EngineConfig{ConfineAuthors: confined}, dir, "ex", "s.py")
			if verdict != feedback.OK || !strings.Contains(text, "by the submission") {
				t.Errorf("confined %v: got %s", confined, text)
			}
			for _, deed := range []string{"hook-reads", "hook-writes", "hook-links", "hook-inherits", "check-reads", "check-inherits"} {
				if strings.Contains(text, deed) == confined {
					t.Errorf("confined %v, but %s is %v", confined, deed, confined)
				}
			}
		}
	})
}

func TestAConfinedHookMayBeALinkOnPATH(t *testing.T) {
	installation, links := writeTree(t, map[string]string{"bin/greet": "#!/bin/sh\necho hello from the hook"}), t.TempDir()
	program := filepath.Join(installation, "bin", "greet")
	if err := errors.Join(os.Chmod(program, 0o755), os.Symlink(program, filepath.Join(links, "greet"))); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", links+":"+os.Getenv("PATH"))
	dir := writeTree(t, map[string]string{
		"s.sh":          "echo a",
		"ex/suite.yaml": "{hooks: [{time: 20, run: greet}], tabs: [{tab: T, testcases: [{stdin: a, stdout: a}]}]}",
	})
	bothWays(t, func(t *testing.T) {
		verdict, text := judged(t, tested.EngineConfig{ConfineAuthors: true}, dir, "ex", "s.sh")
		if verdict != feedback.OK || !strings.Contains(text, "hello from the hook") {
			t.Errorf("got %s", text)
		}
	})
}

func TestConfinedValidatorIsBuiltAndRules(t *testing.T) {
	bothWays(t, func(t *testing.T) {
		dir := writeTree(t, map[string]string{
			"p/problem.yaml": "name: P\nvalidation: custom", "p/.timelimit": "5", "p/data/secret/1.in": "5", "p/data/secret/1.ans": "5",
			"p/output_validators/v.py": "import sys\nopen(sys.argv[3] + 'teammessage.txt', 'w').write('looked at')\nsys.exit(42 if input() == open(sys.argv[2]).read().strip() else 43)",
			"right.py":                 "print(input())", "wrong.py": "print(6)",
		})
		for source, want := range map[string]feedback.Verdict{"right.py": feedback.OK, "wrong.py": feedback.WA} {
			if verdict, text := judged(t, tested.EngineConfig{ConfineAuthors: true}, dir, "p", source); verdict != want {
				t.Errorf("%s: got %s", source, text)
			}
		}
	})
}

func TestCourseOnASearchPathShowsOnlyItsLibraries(t *testing.T) {
	dir := writeTree(t, map[string]string{
		"ex/suite.yaml":    "- tab: T\n  testcases: [{stdin: a, stdout: '1 2 []'}]",
		"course/helper.py": "one = 1", "course/tools/__init__.py": "two = 2",
		"course/.git/objects/a": "", "course/grades.csv": "", "course/.tested-results/a.json": "", "course/solution/a.py": "",
		"course/week/other/config.json": "{}", "course/week/other/solution/a.py": "", "course/week/notes.py": "",
	})
	course := filepath.Join(dir, "course")
	source := fmt.Sprintf(`import helper, tools
def opens(path):
    try: return open(%q + "/" + path)
    except OSError: pass
print(helper.one, tools.two, [path for path in (".git/objects/a", "grades.csv", ".tested-results/a.json", "solution/a.py", "week/other/solution/a.py", "week/other/config.json") if opens(path)])`, course)
	if err := os.WriteFile(filepath.Join(dir, "s.py"), []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PYTHONPATH", course)
	t.Setenv("PATH", os.Getenv("PATH")+":"+course)
	bothWays(t, func(t *testing.T) {
		if verdict, text := judged(t, tested.EngineConfig{}, dir, "ex", "s.py"); verdict != feedback.OK {
			t.Errorf("got %s", text)
		}
	})
}

func TestWhoIsBlamedForTime(t *testing.T) {
	const plain = "tabs: [{tab: T, testcases: [{stdin: a, stdout: a}]}]\n"
	for name, c := range map[string]struct {
		suite, source string
		want          feedback.Verdict
		says          string
	}{
		"the submission":     {suite: plain + "hooks: [{time: 20, run: 'true'}]", source: "import time; time.sleep(60)", want: feedback.TL},
		"a hook":             {suite: plain + "hooks: [{time: 47, run: sleep 60}]", want: feedback.TSF, says: "sleep seems to hang"},
		"a hook that blames": {suite: plain + "hooks: [{time: 35, pipeline: test, run: sleep 60, on_failure: wrong}]", want: feedback.TSF, says: "sleep seems to hang"},
		"a check":            {suite: "[{tab: T, testcases: [{stdin: a, stdout: {oracle: custom_check, file: check.py, name: check, data: a}}]}]", want: feedback.TSF, says: "seems to hang"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := writeTree(t, map[string]string{
				"ex/config.json": `{"evaluation": {"time_limit": 3}}`, "ex/evaluation/suite.yaml": c.suite,
				"ex/evaluation/check.py": "import time\ndef check(context): time.sleep(60)", "s.py": "print('a')\n" + c.source,
			})
			if verdict, text := judged(t, tested.EngineConfig{}, dir, "ex", "s.py"); verdict != c.want || !strings.Contains(text, c.says) {
				t.Errorf("want %s and %q, got %s", c.want, c.says, text)
			}
		})
	}
}
