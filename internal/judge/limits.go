package judge

import (
	"cmp"
	"time"

	"tested/feedback"
	"tested/internal/format/config"
	"tested/internal/judge/workspace"
	"tested/internal/sandbox"
	"tested/internal/suite"
)

const (
	// On Dodona the judge shares the submission's memory and 256 process ids, so it acts just below both.
	ownMemory    = 24 << 20
	maxProcesses = 200
	maxFileSize  = 256 << 20
	// leastOutput keeps a small output_limit, which is about feedback, from failing ordinary programs.
	leastOutput = 1 << 20
	mostOutput  = 64 << 20
)

// limits are those of a whole judgement. Memory and output are in bytes.
type limits struct {
	time           time.Duration
	memory, output int64
}

func limitsOf(c config.Config) limits { return limits{c.TimeLimit, c.MemoryLimit, c.OutputLimit} }

// makeRoomFor raises the limits until only those of the suite's contexts can strike.
// It does so for whole programs and for CPU limits, which contests and --time-limit give.
// Any other suite keeps the limits that it has on a platform.
func (l *limits) makeRoomFor(s *suite.Suite) {
	const longest = 30 * 24 * time.Hour
	needed := time.Duration(0)
	for context := range s.Contexts() {
		if !s.Programs && context.Limits.CPU == 0 {
			continue
		}
		l.memory = max(l.memory, max(context.Limits.Memory, s.CompileMemory)+ownMemory)
		if own := max(context.Limits.Time, context.Limits.CPU); own > 0 {
			needed = min(needed+own+max(s.ToolLimits.Time, suite.DefaultCommandLimit), longest)
		}
	}
	if needed > 0 {
		l.time = max(l.time, 2*(needed+cmp.Or(s.CompileTime, l.time)))
	}
}

// within lowers the limits to those that a ceiling has.
func (l limits) within(ceiling limits) limits {
	l.time, l.memory = min(l.time, cmp.Or(ceiling.time, l.time)), min(l.memory, cmp.Or(ceiling.memory, l.memory))
	return l
}

// base returns the limits of everything that runs on the submission's behalf.
func (l limits) base() sandbox.Limits {
	return sandbox.Limits{
		Memory:    sandbox.Size(l.memory - min(ownMemory, l.memory/10)),
		Output:    sandbox.Size(min(max(l.output/5*2, leastOutput), mostOutput)),
		FileSize:  maxFileSize,
		Processes: maxProcesses,
	}
}

// of adds a context's own limits, and room for the output that it expects.
func (l limits) of(context *suite.Context, resources workspace.Resources) sandbox.Limits {
	own := l.base()
	own.Wall, own.CPU = context.Limits.Time, cmp.Or(context.Limits.CPU, context.Limits.Time)
	own.Memory = l.memoryOf(context)
	if context.Limits.Output > 0 {
		own.Output = sandbox.Size(context.Limits.Output)
		return own
	}
	for _, testcase := range context.Testcases {
		expected := resources.Size(testcase.Stdout.Content) + resources.Size(testcase.Stderr.Content)
		for _, text := range testcase.Dialogue.Texts() {
			expected += int64(len(text.Text))
		}
		for _, file := range testcase.Files.Expected {
			expected += resources.Size(file.Content)
		}
		for node := range testcase.Return.Value.All() {
			expected += int64(len(node.Text) + len(node.Type))
		}
		own.Output += sandbox.Size(2 * expected)
	}
	return own
}

func (l limits) memoryOf(context *suite.Context) sandbox.Size {
	most := l.base().Memory
	return min(cmp.Or(sandbox.Size(context.Limits.Memory), most), most)
}

// limitOutcome gives the status for passing a limit, and the key of its message.
func limitOutcome(limit sandbox.Limit) (feedback.Status, string) {
	switch limit {
	case sandbox.MemoryLimit:
		return feedback.MemoryLimitExceeded, "limit.memory"
	case sandbox.OutputLimit:
		return feedback.OutputLimitExceeded, "limit.output"
	case sandbox.ProcessLimit:
		return feedback.RuntimeError, "limit.processes"
	default:
		return feedback.TimeLimitExceeded, "limit.time"
	}
}
