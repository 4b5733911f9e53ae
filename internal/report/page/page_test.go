package page

import (
	"strings"
	"testing"

	"tested/feedback"
	"tested/internal/text/excerpt"
)

func TestAnEndlessSourceIsCut(t *testing.T) {
	for _, source := range []string{strings.Repeat("\n", 4<<20), strings.Repeat("x", 4<<20)} {
		var page strings.Builder
		late := feedback.Annotation{Line: 1 << 20, Text: "a late remark"}
		err := Write(&page, feedback.Result{Judgement: &feedback.Judgement{Annotations: []feedback.Annotation{late}}}, source, "en")
		if err != nil || page.Len() > 2<<20 || !strings.Contains(page.String(), excerpt.Gap) || !strings.Contains(page.String(), late.Text) {
			t.Errorf("got %d bytes, %v", page.Len(), err)
		}
	}
}
