package exercise

import (
	"cmp"
	"time"

	"tested/internal/judge"
	"tested/internal/suite"
)

// fitLimits raises a job's overall limits until only those of its suite's contexts can strike.
// It does so for whole programs and for CPU limits, which contests and --time-limit give;
// any other suite keeps the limits that it has on the platform.
func fitLimits(job *judge.Job) {
	const (
		// The engine keeps some memory and a tenth of the time to itself.
		ownMemory = 32 << 20
		longest   = 30 * 24 * time.Hour
	)
	needed := time.Duration(0)
	for context := range job.Suite.Contexts() {
		if !job.Suite.Programs && context.Limits.CPU == 0 {
			continue
		}
		if own := context.Limits.Memory; own > 0 {
			job.MemoryLimit = max(job.MemoryLimit, own+ownMemory)
		}
		if own := max(context.Limits.Time, context.Limits.CPU); own > 0 {
			needed = min(needed+own+suite.DefaultCommandLimit, longest)
		}
	}
	if needed > 0 {
		job.TimeLimit = max(job.TimeLimit, 2*(needed+cmp.Or(job.Suite.CompileTime, job.TimeLimit)))
	}
}
