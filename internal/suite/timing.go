package suite

import "time"

// LimitTime gives every context this much CPU time. Its wall time is far
// longer: that is only for a submission that waits, and a busy machine must not decide a verdict.
func (s *Suite) LimitTime(cpu time.Duration) {
	for context := range s.Contexts() {
		context.Limits.CPU, context.Limits.Time = cpu, 4*cpu+2*time.Second
	}
}
