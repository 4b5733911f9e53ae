package queue

import (
	"testing"
	"time"
)

func TestLinesGetEqualTimeAndANewOneGoesFirst(t *testing.T) {
	var s shares
	takes := map[string]time.Duration{"kotlin": 3 * time.Second, "python": 100 * time.Millisecond, "late": time.Second}
	serve := func(lines ...string) string {
		s.sort(lines)
		s.end(lines[0], s.begin(lines[0]), takes[lines[0]])
		return lines[0]
	}
	for range 100 {
		serve("kotlin")
	}
	served := map[string]int{}
	for range 310 {
		served[serve("kotlin", "python")]++
	}
	// The time that Kotlin had to itself is no debt.
	if served["kotlin"] < 9 || served["kotlin"] > 11 {
		t.Errorf("got %v, want 10 of Kotlin for 300 of Python", served)
	}
	if first := serve("kotlin", "python", "late"); first != "late" {
		t.Errorf("got %s first, want the new line", first)
	}
}
