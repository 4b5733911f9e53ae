package feedback_test

import (
	"encoding/json"
	"strings"
	"testing"

	"tested/feedback"
)

// write streams one tab of contexts that each have one test.
func write(limit int64, tests ...feedback.Test) string {
	var out strings.Builder
	writer := feedback.NewDodonaWriter(&out, limit, "en")
	group, result := &feedback.Group{Name: "Tab"}, &feedback.Judgement{}
	writer.StartGroup(group)
	for _, test := range tests {
		result.Status = max(result.Status, test.Status)
		writer.Context(&feedback.Context{Status: test.Status, Testcases: []feedback.Testcase{{
			Description: feedback.Message{Text: "f()"}, Status: test.Status, Tests: []feedback.Test{test},
		}}})
	}
	writer.EndGroup(group)
	writer.End(result)
	return out.String()
}

func TestLongTextKeepsItsFirstDifference(t *testing.T) {
	hay := strings.Repeat("hé\x00\n", 50_000)
	stream := write(20_000, feedback.Test{Status: feedback.Wrong, Expected: hay + "pin" + hay, Generated: hay + "needle" + hay})
	for _, want := range []string{"pin", "needle", "too long to show in full"} {
		if !strings.Contains(stream, want) {
			t.Errorf("the feedback lacks %q", want)
		}
	}
	if len(stream) > 20_000 || strings.Contains(stream, `\ufffd`) {
		t.Errorf("got %d bytes, or a character cut in two", len(stream))
	}
}

func TestFeedbackStaysBelowItsLimitAndKeepsFailures(t *testing.T) {
	tests := make([]feedback.Test, 5000)
	tests[4999] = feedback.Test{Status: feedback.RuntimeError, Generated: "the last one"}
	for _, limit := range []int64{600, 5000, 100_000} {
		stream := write(limit, tests...)
		if len(stream) > int(limit) || !strings.HasSuffix(stream, `{"enum":"runtime error","human":"Runtime error"},"accepted":false}`+"\n") {
			t.Errorf("got %d bytes for a limit of %d, ending in %s", len(stream), limit, stream[max(len(stream)-80, 0):])
		}
		if strings.Count(stream, `"start-`) != strings.Count(stream, `"close-`) || !strings.Contains(stream, "no room to show") {
			t.Errorf("at a limit of %d, levels are left open or nothing says what is left out", limit)
		}
		if limit > 600 && !strings.Contains(stream, "the last one") {
			t.Errorf("at a limit of %d, passing tests have crowded out the failure", limit)
		}
	}
}

func TestBracesSurviveDodonasSplitter(t *testing.T) {
	const text = `}{ }  {{ \}{ }` + "\n{"
	for line := range strings.Lines(write(0, feedback.Test{Expected: text})) {
		var command struct{ Expected *string }
		if err := json.Unmarshal([]byte(line), &command); err != nil || command.Expected != nil && *command.Expected != text {
			t.Errorf("%s does not read back: %v", line, err)
		}
		if strings.Contains(strings.ReplaceAll(line, " ", ""), "}{") {
			t.Errorf("Dodona would split %s", line)
		}
	}
}
