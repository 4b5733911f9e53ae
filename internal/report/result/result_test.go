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

func TestGradesAreTheEngines(t *testing.T) {
	graded := func(verdict feedback.Verdict, score float64) feedback.Grade {
		return feedback.Grade{Verdict: verdict, Score: score, MaxScore: 50}
	}
	r := Of(&feedback.Judgement{Status: feedback.CompilationError, Grade: graded(feedback.OK, 20), Scored: true, Groups: []*feedback.Group{
		{Grade: graded(feedback.CE, 0), Contexts: []*feedback.Context{{Grade: graded(feedback.CE, 0)}}},
		{Grade: graded(feedback.OK, 20), Groups: []*feedback.Group{{Grade: graded(feedback.PE, 2.5)}}},
	}})
	written(t, r)
	got := []Grade{r.Grade, r.Groups[0].Cases[0].Grade}
	for _, group := range r.AllGroups() {
		got = append(got, group.Grade)
	}
	if want := []Grade{{"OK", 20, 50}, {"NC", 0, 50}, {"CE", 0, 50}, {"OK", 20, 50}, {"PE", 2.5, 50}}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	if r.Words() != "partly correct" {
		t.Errorf("got %q for 20 points of 50", r.Words())
	}
}

func TestStudentsSeeNothingOfStaffAtAnyLevel(t *testing.T) {
	notes := []feedback.Message{{Text: "open"}, {Text: "secret", Permission: "staff"}, {Text: "secret", Permission: "zeus"}}
	ok := feedback.Grade{Verdict: feedback.OK}
	c := &feedback.Context{Grade: ok, Messages: notes, Testcases: []feedback.Testcase{{Messages: notes, Tests: []feedback.Test{{Messages: notes}}}}}
	inner := []*feedback.Group{{Grade: ok, Name: "secret", Permission: "staff"}, {Grade: ok, Messages: notes, Contexts: []*feedback.Context{c}}}
	r := Of(&feedback.Judgement{Grade: ok, Messages: notes, Groups: []*feedback.Group{{Grade: ok, Groups: inner}}})
	if text, _ := written(t, r.ForStudents()); strings.Contains(text, "secret") || strings.Count(text, "open") != 5 {
		t.Errorf("students get\n%s", text)
	}
	if text, _ := written(t, r); strings.Count(text, "secret") != 11 {
		t.Errorf("staff are left with\n%s", text)
	}
}
