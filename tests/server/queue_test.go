package server

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
)

func TestNothingIsLostWhenTheServerIsKilled(t *testing.T) {
	t.Parallel()
	s := serve(t, "--jobs", "1", newCourse(t))
	finished := s.judge(double(wrong), "WA")
	ids := []string{s.submit(slow), s.submit(right), s.submit(right)}
	s.await(ids[0], "running")
	s.signal(syscall.SIGKILL)
	s.start()
	for _, id := range ids {
		if r := s.await(id, "done"); r.Result.Verdict != "OK" {
			t.Errorf("got %s", r.text)
		}
	}
	if now := s.await(finished.ID, "done"); strings.TrimSpace(now.text) != strings.TrimSpace(finished.text) {
		t.Errorf("got %s in place of %s", now.text, finished.text)
	}
}

func TestOnSigtermWhatWasBegunIsFinished(t *testing.T) {
	t.Parallel()
	s := serve(t, "--jobs", "1", newCourse(t))
	begun, waiting := s.submit(slow), s.submit(stuck)
	s.await(begun, "running")
	if s.signal(syscall.SIGTERM); !s.ProcessState.Success() {
		t.Errorf("got %v", s.ProcessState)
	}
	s.arguments = append(s.arguments, "--jobs", "0")
	s.start()
	s.want(200, "GET", "/v1/judgements/"+begun, nil, `"verdict":"OK"`)
	s.want(200, "GET", "/v1/judgements/"+waiting, nil, `"state":"queued"`)
}

func TestAJobThatKeepsKillingItsProcessEnds(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat("/proc/thread-self/children"); err != nil {
		t.Skipf("skipping, as the judging processes cannot be found: %v", err)
	}
	s := serve(t, "--jobs", "1", newIllustratedCourse(t))
	// Rendering a template starts a process, which must not make the server inherit every orphan.
	s.want(200, "GET", "/v1/statements/week 1/double", nil, "two_times")
	id := s.submit(stuck)
	for attempt := 1; attempt <= 4; attempt++ {
		s.events(id, "event: case")
		for _, child := range s.children() {
			check(t, syscall.Kill(child, syscall.SIGKILL))
		}
		eventually(t, "the failure to be noticed", func() bool { return strings.Contains(s.said(), fmt.Sprint("attempt=", attempt)) })
	}
	if r := s.await(id, "done"); r.Result.Verdict != "TSF" {
		t.Errorf("got %s, want an internal error", r.text)
	}
	s.judge(double(right), "OK")
	if children := s.children(); len(children) != 1 {
		t.Errorf("the server has the children %v, want one judging process and no zombie", children)
	}
}

func TestALongQueueIsBoundedAndStarvesNobody(t *testing.T) {
	t.Parallel()
	s := serve(t, "--jobs", "0", "--queue", "20", newCourse(t))
	worker := func() *process {
		return launch(t, exec.Command(binary, append([]string{"worker", "--data", s.data, "--jobs", "1"}, judging...)...), "working")
	}
	s.want(422, "POST", "/v1/judgements", double(right), "no worker")
	// Jobs wait for a worker that has been there.
	worker().signal(syscall.SIGTERM)
	first, second := s.withKey("first"), s.withKey("second")
	var last string
	for range 10 {
		last = first.submit(slow)
	}
	repeated := first.with("Idempotency-Key", "1")
	full := repeated.want(429, "POST", "/v1/judgements", double(right))
	for range 9 {
		second.submit(slow)
	}
	student := s.submit(right)
	if fuller := second.want(503, "POST", "/v1/judgements", double(right)); full.header.Get("Retry-After") == "" || fuller.header.Get("Retry-After") == "" {
		t.Error("a refusal does not say when to come back")
	}
	worker()
	s.await(student, "done")
	first.want(200, "GET", "/v1/judgements/"+last, nil, `"state":"queued"`)
	first.await(last, "done")
	repeated.judge(double(right), "OK")
}
