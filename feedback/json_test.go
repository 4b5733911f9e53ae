package feedback

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/xeipuuv/gojsonschema"

	"tested/schema"
)

// stored returns a result's JSON, which must fit the schema.
func stored(t *testing.T, r Result) string {
	t.Helper()
	text, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	described, _ := schema.Read("result")
	if outcome, err := gojsonschema.Validate(gojsonschema.NewBytesLoader(described), gojsonschema.NewBytesLoader(text)); err != nil || !outcome.Valid() {
		t.Fatalf("the schema gives %v, %v for\n%s", outcome, err, text)
	}
	return string(text)
}

// The file stands for those that users have. Never change it; add one for a new version.
func TestVersion1KeepsOpening(t *testing.T) {
	data, err := os.ReadFile("testdata/version-1.json")
	if err != nil {
		t.Fatal(err)
	}
	var r Result
	if err := json.Unmarshal(data, &r); err != nil {
		t.Fatal(err)
	}
	var got, want any
	text := stored(t, r)
	if json.Unmarshal(data, &want) != nil || json.Unmarshal([]byte(text), &got) != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("something was lost:\n%s", text)
	}
	if skipped := r.Groups[0].Groups[0].Contexts[1].Testcases[0]; r.Status != Wrong || !skipped.NotRun {
		t.Errorf("got the status %v, and %+v for a testcase that did not run", r.Status, skipped)
	}
}

func TestDamagedResultsAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": 99, "groups": 1}`:                    "version 99",
		`{"verdict": "OK"}`:                               "version 0",
		`{"version": 1, "verdict": "FINE"}`:               `verdict "FINE"`,
		`{"version": 1, "verdict": "OK", "score": "all"}`: "score",
		`{"version": 1, "verdict": "OK", "groups": [{}]}`: `verdict ""`,
	} {
		if err := json.Unmarshal([]byte(text), &Result{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %s", text, err, want)
		}
	}
}

func TestContextsThatDidNotCompileAreStoredAsNotRun(t *testing.T) {
	testcase := Testcase{Status: CompilationError, NotRun: true, Tests: []Test{{Status: Wrong}}}
	failed := Grade{Verdict: CE}
	text := stored(t, Result{Judgement: &Judgement{Grade: failed, Groups: []*Group{{Grade: failed, Contexts: []*Context{{Grade: failed, Testcases: []Testcase{testcase}}}}}}})
	if strings.Count(text, `"CE"`) != 2 || strings.Count(text, `"NC"`) != 3 {
		t.Errorf("got %s", text)
	}
}

func TestStudentsSeeNothingOfStaffAtAnyLevel(t *testing.T) {
	notes := []Message{{Text: "open"}, {Text: "secret", Permission: "staff"}, {Text: "secret", Permission: "zeus"}}
	ok := Grade{Verdict: OK}
	c := &Context{Grade: ok, Messages: notes, Testcases: []Testcase{{Messages: notes, Tests: []Test{{Messages: notes}}}}}
	inner := []*Group{{Grade: ok, Name: "secret", Permission: "staff"}, {Grade: ok, Messages: notes, Contexts: []*Context{c}}}
	j := &Judgement{Grade: ok, Messages: notes, Groups: []*Group{{Grade: ok, Groups: inner}}}
	if text := stored(t, Result{Judgement: j.ForStudents()}); strings.Contains(text, "secret") || strings.Count(text, "open") != 5 {
		t.Errorf("students get\n%s", text)
	}
	if text := stored(t, Result{Judgement: j}); strings.Count(text, "secret") != 11 {
		t.Errorf("staff are left with\n%s", text)
	}
}
