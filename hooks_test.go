package tested_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"tested"
	"tested/feedback"
)

func TestFunctionsAsHooks(t *testing.T) {
	var trace []string
	tell := func(_ context.Context, variables map[string]string) (string, error) {
		trace = append(trace, variables["TEST"]+":"+variables["STATUS"])
		return "seen", nil
	}
	refuse := func(_ context.Context, variables map[string]string) (string, error) {
		switch variables["TEST"] {
		case "2":
			return "", errors.New("no")
		case "3":
			panic("oops")
		}
		return "", nil
	}
	result := tested.Judge(t.Context(), tested.Config{
		Language: "python", Resources: "exercise/simple-example", Suite: "suite.yaml",
		Source: "exercise/simple-example/correct.py", Workdir: t.TempDir(),
		Hooks: []tested.Hook{{Time: 90, Run: tell}, {Time: 70, PerTest: true, Run: tell}, {Time: 20, PerTest: true, Run: refuse}},
	})
	if want := []string{"1:correct", "2:internal error", "3:internal error", ":internal error"}; !slices.Equal(trace, want) {
		t.Errorf("got %q, want %q", trace, want)
	}
	if first := result.Groups[0].Contexts[0]; first.Status != feedback.Correct || first.Messages[0].Text != "seen" || result.Messages[0].Text != "seen" {
		t.Errorf("got %+v and %+v, want the hooks' messages", first, result.Messages)
	}
}
