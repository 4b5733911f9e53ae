package kattis

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tested/internal/suite"
)

// write makes a package with one case. A text that starts with "->" is a link, and a name without an extension a case.
func write(t *testing.T, files map[string]string) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "pâckage [1]")
	all := map[string]string{FileName: ""}
	for name, text := range files {
		if filepath.Ext(name) == "" && text == "" {
			all[name+".in"], all[name+".ans"] = "", ""
		} else {
			all[name] = text
		}
	}
	for name, text := range all {
		path := filepath.Join(dir, name)
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if target, isLink := strings.CutPrefix(text, "->"); isLink {
			err = errors.Join(err, os.Symlink(strings.ReplaceAll(target, "$DIR", dir), path))
		} else {
			err = errors.Join(err, os.WriteFile(path, []byte(text), 0o644))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func read(t *testing.T, files map[string]string) *Package {
	t.Helper()
	p, err := Read(write(t, files))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestCasesAndGroupsComeInOneOrderAndInheritEachKey(t *testing.T) {
	s := read(t, map[string]string{
		"data/testdata.yaml":          "\uFEFFaccept_score: 7\r\ngrader_flags: ignore_sample min\r\n",
		"data/secret/b/testdata.yaml": "on_reject: continue",
		"data/secret/a":               "", "data/secret/a-2": "", "data/secret/b/x": "", "data/secret/c": "",
		"data/secret/.hidden.in": "1", "data/secret/-off/y": "", "data/invalid_input/z.in": "1",
		"data/secret/d.in": "->b/x.in", "data/secret/d.ans": "->$DIR/data/secret/b/x.ans",
	}).Suite
	contexts := slices.Collect(s.Contexts())
	var got []string
	for _, c := range contexts {
		got = append(got, fmt.Sprint(c.Name, " ", c.Worth.Accepted))
	}
	if want := []string{"secret/a 7", "secret/a-2 7", "secret/b/x 7", "secret/c 7", "secret/d 7"}; !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
	if contexts[2].Key != contexts[4].Key || contexts[2].Key == contexts[3].Key {
		t.Error("want one key for a case and its link, and for no other")
	}
	if got, want := s.Groups[0].Groups[0].Grading, (suite.Grading{Verdict: suite.WorstError, Score: suite.Minimum}); got != want || !s.Grading.LastOnly {
		t.Errorf("got %+v below %+v, want %+v", got, s.Grading, want)
	}
}

func TestMistakesHaveAPlace(t *testing.T) {
	const modern = "problem_format_version: 2025-09\ntype: scoring\n"
	for want, files := range map[string]map[string]string{
		`problem.yaml:1:7: unknown value "scorring"; did you mean "scoring"?`: {FileName: "type: scorring"},
		"problem.yaml:2:11: got -1, want a number from 1":                     {FileName: "limits:\n  memory: -1"},
		"problem.yaml:1:13: the problem needs a validator":                    {FileName: "validation: custom"},
		"problem.yaml:1:18: float_tolerance needs a number":                   {FileName: "validator_flags: float_tolerance"},
		"problem.yaml:1:1: got a list, want a map":                            {FileName: "- a"},
		`testdata.yaml:1:25: the default output validator has no flag "case"`: {"data/testdata.yaml": "output_validator_flags: case"},
		`data/testdata.yaml:1:8: got "9 1", want a number, or two`:            {"data/testdata.yaml": "range: 9 1"},
		`testdata.yaml:1:1: "grading: custom" needs one program`:              {"data/testdata.yaml": "grading: custom"},
		"data/secret/2.in: the case has no answer":                            {"data/secret/2.in": "1"},
		"data/secret/2.in: the link leads to no file":                         {"data/secret/2.in": "->gone", "data/secret/2.ans": "1"},
		"data/secret/2.in: the link leads out of the package":                 {"data/secret/2.in": "->" + os.DevNull, "data/secret/2.ans": "1"},
		"data/secret/loop: the link leads back to data/secret":                {"data/secret/loop": "->."},
		"data/secret/1.in: the case is in no group":                           {FileName: modern, "data/secret/g/test_group.yaml": "max_score: 1", "data/secret/g/1": ""},
		"data/secret/g: the group needs a max_score":                          {FileName: modern, "data/secret/g/test_group.yaml": "# none", "data/secret/g/1": ""},
		`test_group.yaml:1:15: require_pass: got "secret"`:                    {FileName: modern, "data/secret/test_group.yaml": "require_pass: secret"},
	} {
		files["data/secret/1"] = ""
		if _, err := Read(write(t, files)); err == nil || strings.Count(err.Error(), want) != 1 {
			t.Errorf("got %v, want %s, once", err, want)
		}
	}
}

func TestDefaultValidator(t *testing.T) {
	for _, c := range []struct {
		answer, output, flags string
		accepted              bool
	}{
		{"Yes\n", "yes", "", true},
		{"\uFEFFa\r\nb\r\n", "a b", "", true},
		{"Yes\n", "yes", "case_sensitive", false},
		{"Å", "å", "", false},
		{"1.0", "1", "", false},
		{"1\n", "1", "space_change_sensitive", false},
		{"100", "101", "float_relative_tolerance 0.01", true},
		{"100", "101", "float_absolute_tolerance 0.01", false},
		{"0", "1e-9", "float_relative_tolerance 0.01", false},
		{"0", "1e-9", "float_tolerance 0.01", true},
		{"1", "nan", "float_tolerance 1e-6", false},
	} {
		dir := write(t, map[string]string{"case.ans": c.answer, "case.out": c.output})
		v, err := newDefaultValidator(strings.Fields(c.flags))
		ruling, failure := v.Validate(t.Context(), suite.Exchange{Answer: filepath.Join(dir, "case.ans"), Output: filepath.Join(dir, "case.out")})
		if err != nil || failure != nil || ruling.Accepted != c.accepted {
			t.Errorf("%+v: got %+v, %v, %v", c, ruling, err, failure)
		}
	}
}

func TestDerivedLimitIsRoundedUp(t *testing.T) {
	const modern = "problem_format_version: 2025-09\n"
	for text, want := range map[string]time.Duration{
		"":                              4 * time.Second,
		"limits: {time_multiplier: 10}": 7 * time.Second,
		modern:                          2 * time.Second,
		modern + "limits: {time_resolution: 0.25, time_multipliers: {ac_to_time_limit: 3}}": 2250 * time.Millisecond,
	} {
		timing := read(t, map[string]string{FileName: text, "data/secret/1": ""}).Timing
		if got := timing.Derive(700 * time.Millisecond); got != want || timing.Derive(0) != timing.Resolution {
			t.Errorf("%q: got %v, want %v", text, got, want)
		}
	}
}

func TestWhatIsNotUsedDrawsAWarning(t *testing.T) {
	const modern = "problem_format_version: 2025-09\n"
	for want, files := range map[string]map[string]string{
		"data/secret/1 (copy).in: it is ignored":                       {"data/secret/1 (copy).in": "1"},
		"submissions/accepted/my try.py: it is ignored":                {"submissions/accepted/my try.py": "1"},
		"include/c/a b.h: it is ignored":                               {"include/c/a b.h": "1"},
		`include/pyton3: the format has no language "pyton3"; did you`: {"include/pyton3/a.py": "1"},
		`problem.yaml:2:12: the format has no language "c++"`:          {FileName: modern + "languages: c++"},
		`problem.yaml:1:1: "libraries" is ignored`:                     {FileName: "libraries: gmp"},
		`"validation_passes" is ignored`:                               {FileName: "limits: {validation_passes: 3}"},
		"reports take a higher one for better":                         {FileName: "grading: {objective: min}"},
		"students see the result of each group":                        {FileName: "grading: {show_test_data_groups: false}"},
		`"range" is ignored`:                                           {"data/testdata.yaml": "range: 0 1"},
		"ignore_sample counts only":                                    {"data/secret/testdata.yaml": "grader_flags: ignore_sample"},
		"data/secret/test_group.yaml: the file is not used":            {"data/secret/test_group.yaml": "args: [a]"},
		"data/secret/1.yaml: the file is not used":                     {"data/secret/1.yaml": "args: [a]"},
		"graders: the grader is not used":                              {"graders/g.py": "1"},
		"output_visualizer: visualizers are not run":                   {"output_visualizer/v.py": "1"},
		"data/secrets: it is not used":                                 {"data/secrets/1": ""},
		`"output_visualizer_args" is ignored`:                          {FileName: modern, "data/secret/1.yaml": "output_visualizer_args: [a]"},
		`data/test_group.yaml:1:1: "max_score" is ignored except`:      {FileName: modern, "data/test_group.yaml": "max_score: 1"},
		`.timelimit:1: the time limit "3" is not used`:                 {FileName: "limits: {time_limit: 2}", ".timelimit": "3"},
		`domjudge-problem.ini:1: "special_run" is not used`:            {"domjudge-problem.ini": "special_run=talk"},
	} {
		files["data/secret/1"] = ""
		if got := read(t, files).Suite.Warnings; len(got) != 1 || !strings.Contains(got[0].Error(), want) {
			t.Errorf("got %v, want only %s", got, want)
		}
	}
}

func TestStatedTimeLimit(t *testing.T) {
	for want, files := range map[time.Duration]map[string]string{
		1500 * time.Millisecond: {".timelimit": "\uFEFF1.5\r\n", "domjudge-problem.ini": "timelimit=9"},
		2 * time.Second:         {"domjudge-problem.ini": "; timelimit=9\r\nname = A\r\ntimelimit = '2' ; seconds\r\n"},
		3 * time.Second:         {FileName: "limits: {time_limit: 3}", ".timelimit": "9"},
	} {
		files["data/secret/1"] = ""
		if got := read(t, files).Suite.Groups[0].Contexts[0].Limits.CPU; got != want {
			t.Errorf("%q: got %v, want %v", files, got, want)
		}
	}
	if _, err := Read(write(t, map[string]string{"data/secret/1": "", ".timelimit": "soon"})); err == nil || !strings.HasPrefix(err.Error(), ".timelimit:1: got") {
		t.Errorf("got %v, want the file and its line", err)
	}
}

func TestCaseSettingsComeFromEveryFolderAbove(t *testing.T) {
	s := read(t, map[string]string{
		FileName:               "problem_format_version: 2025-09",
		"data/test_group.yaml": "args: [root]", "data/secret/g/test_group.yaml": "require_pass: sample", "data/secret/g/a": "",
		"data/secret/g/in/test_group.yaml": "args: [inner]", "data/secret/g/in/b": "", "data/secret/g/in/b.hint": "Look again.\n",
	}).Suite
	var got []string
	for c := range s.Contexts() {
		got = append(got, fmt.Sprint(c.Testcases[0].Arguments, c.Testcases[0].Hint.Text))
	}
	if want := []string{"[root]", "[inner]Look again."}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLegacyFlagsMayNameAValidator(t *testing.T) {
	checks, err := ReadChecks(write(t, map[string]string{
		FileName: "validation: custom", "data/secret/1": "", "input_validators/a.py": "1", "output_validators/a.py": "1", "output_validators/b.py": "1",
		"data/testdata.yaml": "input_validator_flags: {name: a, flags: x y}",
	}))
	if err != nil {
		t.Fatal(err)
	}
	if own := checks.Inputs[0].own; !slices.Equal(own.of("input_validators/a.py"), []string{"x", "y"}) || own.of("input_validators/b.py") != nil {
		t.Errorf("got %+v, want flags for a.py alone", own)
	}
	s := read(t, map[string]string{
		FileName: "validation: custom", "data/secret/1": "", "output_validators/a.py": "1", "output_validators/b.py": "1",
		"data/testdata.yaml": "output_validator_flags: {name: b, flags: z}",
	}).Suite
	v := s.Groups[0].Contexts[0].Testcases[0].Validator.(customValidator)
	if got := fmt.Sprint(v.programs, v.flags); got != "[output_validators/b.py] [z]" {
		t.Errorf("got %s, want b.py alone, with z", got)
	}
}

func TestHexadecimalIsANumberOnlyInLegacy(t *testing.T) {
	for version, want := range map[string]bool{"legacy": true, "2025-09": false} {
		dir := write(t, map[string]string{
			FileName: "validator_flags: float_tolerance 0.1\nproblem_format_version: " + version, "data/secret/1": "", "case.ans": "8", "case.out": "0x1p3",
		})
		s, err := Suite(dir)
		if err != nil {
			t.Fatal(err)
		}
		x := suite.Exchange{Answer: filepath.Join(dir, "case.ans"), Output: filepath.Join(dir, "case.out")}
		if ruling, err := s.Groups[0].Contexts[0].Testcases[0].Validator.Validate(t.Context(), x); err != nil || ruling.Accepted != want {
			t.Errorf("%s: got %+v, %v", version, ruling, err)
		}
	}
}

func TestEntryPointNamesAFileOrItsClass(t *testing.T) {
	files := []string{"Helper.java", "pkg/Solver.java", "start.kt", "start.py"}
	for entry, want := range map[string]string{"start.py": "start.py", "pkg.Solver": "pkg/Solver.java", "StartKt": "start.kt", "Main": ""} {
		if got := EntryFile(entry, files); got != want {
			t.Errorf("%s: got %q, want %q", entry, got, want)
		}
	}
}
