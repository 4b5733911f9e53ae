package jury

import (
	"tested/feedback"
	"tested/internal/suite"
)

// counter is a listener that counts cases for a jury's Progress, and passes everything on.
type counter struct {
	feedback.Listener
	done int
	tell func(done int)
}

func (j *Jury) counting(name string, s *suite.Suite, next feedback.Listener) *counter {
	total := 0
	for range s.Contexts() {
		total++
	}
	if next == nil {
		next = deaf{}
	}
	return &counter{Listener: next, tell: func(done int) { j.tell(name, done, total) }}
}

func (c *counter) Context(context *feedback.Context) {
	c.Listener.Context(context)
	c.done++
	c.tell(c.done)
}

func (j *Jury) tell(name string, done, total int) {
	if j.Progress != nil {
		j.Progress(name, done, total)
	}
}

type deaf struct{}

func (deaf) StartGroup(*feedback.Group) {}
func (deaf) Context(*feedback.Context)  {}
func (deaf) EndGroup(*feedback.Group)   {}
func (deaf) End(*feedback.Judgement)    {}
