package queue

import (
	"cmp"
	"slices"
	"time"
)

// shares divides a worker's time among lines. The line that has had least goes first.
// One that was idle starts level with the others, so it can neither save up nor fall behind.
type shares struct {
	accounts map[string]account
	// level is what the line had had that was served last.
	level time.Duration
}

type account struct {
	// had is the time that a line has had, and last how long its last job took.
	had, last time.Duration
}

// sort puts lines in the order in which they are to be served.
func (s *shares) sort(lines []string) {
	slices.SortFunc(lines, func(a, b string) int {
		return cmp.Or(cmp.Compare(s.accounts[a].had, s.accounts[b].had), cmp.Compare(a, b))
	})
}

// begin charges a line for a job ahead of time, so that its other jobs do not take every slot meanwhile.
func (s *shares) begin(line string) (expected time.Duration) {
	if s.accounts == nil {
		s.accounts = map[string]account{}
	}
	a := s.accounts[line]
	s.level, expected = max(s.level, a.had), cmp.Or(a.last, time.Second)
	a.had = s.level + expected
	s.accounts[line] = a
	return expected
}

func (s *shares) end(line string, expected, took time.Duration) {
	s.accounts[line] = account{had: s.accounts[line].had + took - expected, last: took}
}
