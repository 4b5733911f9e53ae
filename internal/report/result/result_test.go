package result

import (
	"encoding/json"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/xeipuuv/gojsonschema"

	"tested/feedback"
	"tested/schema"
)

func written(t *testing.T, r *Result) (text string, decoded any) {
	t.Helper()
	var out strings.Builder
	if err := WriteJSON(&out, r); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(out.String()), &decoded); err != nil {
		t.Fatal(err)
	}
	described, _ := schema.Read("result")
	if outcome, err := gojsonschema.Validate(gojsonschema.NewBytesLoader(described), gojsonschema.NewGoLoader(decoded)); err != nil || !outcome.Valid() {
		t.Fatalf("the schema gives %v, %v for\n%s", outcome, err, &out)
	}
	return out.String(), decoded
}

// The file stands for those that users have. Never change it; add one for a new version.
func TestVersion1KeepsOpening(t *testing.T) {
	data, err := os.ReadFile("testdata/version-1.json")
	if err != nil {
		t.Fatal(err)
	}
	r, err := Parse("version-1.json", string(data))
	if err != nil {
		t.Fatal(err)
	}
	var want any
	if text, got := written(t, r); json.Unmarshal(data, &want) != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("something was lost:\n%s", text)
	}
	if got, want := r.Cause(), "Numbers / Large: double(10): return: got 11, want 20"; got != want {
		t.Errorf("got the cause %q, want %q", got, want)
	}
	if _, err := Parse("new.json", `{"version": 99, "groups": 1}`); err == nil || !strings.Contains(err.Error(), "new.json: got a result of version 99") {
		t.Errorf("got %v for a later version", err)
	}
}

func context(status feedback.Status, notRun bool) *feedback.Context {
	return &feedback.Context{Status: status, Testcases: []feedback.Testcase{{Status: status, NotRun: notRun}}}
}

func TestVerdictsAndScores(t *testing.T) {
	r := Of(&feedback.Judgement{Status: feedback.TimeLimitExceeded, Groups: []*feedback.Group{
		{Status: feedback.CompilationError, Contexts: []*feedback.Context{context(feedback.CompilationError, true)}},
		{Status: feedback.TimeLimitExceeded, Contexts: []*feedback.Context{context(feedback.Correct, false)}, Groups: []*feedback.Group{
			{Status: feedback.TimeLimitExceeded, Contexts: []*feedback.Context{context(feedback.Correct, false), context(feedback.TimeLimitExceeded, false)}},
		}},
		{Status: feedback.Wrong, Contexts: []*feedback.Context{context(feedback.Wrong, true)}},
	}})
	written(t, r)
	got := []Grade{r.Grade, r.Groups[0].Cases[0].Grade}
	for _, group := range r.AllGroups() {
		got = append(got, group.Grade)
	}
	if want := []Grade{{"TL", 2, 5}, {"NC", 0, 1}, {"CE", 0, 1}, {"TL", 2, 3}, {"TL", 1, 2}, {"NC", 0, 1}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestStudentsSeeNothingOfStaffAtAnyLevel(t *testing.T) {
	notes := []feedback.Message{{Text: "open"}, {Text: "secret", Permission: "staff"}, {Text: "secret", Permission: "zeus"}}
	c := &feedback.Context{Messages: notes, Testcases: []feedback.Testcase{{Messages: notes, Tests: []feedback.Test{{Messages: notes}}}}}
	inner := []*feedback.Group{{Name: "secret", Permission: "staff"}, {Messages: notes, Contexts: []*feedback.Context{c}}}
	r := Of(&feedback.Judgement{Messages: notes, Groups: []*feedback.Group{{Groups: inner}}})
	if text, _ := written(t, r.ForStudents()); strings.Contains(text, "secret") || strings.Count(text, "open") != 5 {
		t.Errorf("students get\n%s", text)
	}
	if text, _ := written(t, r); strings.Count(text, "secret") != 11 {
		t.Errorf("staff are left with\n%s", text)
	}
}
