package sandbox

import (
	"bytes"
	"strconv"
	"time"
)

// runQueue adds up how long a tree's threads were ready to run without having a processor.
type runQueue struct {
	threads map[int]schedule
	// seen is the total of the threads that we got to see.
	seen    schedule
	total   time.Duration
	updated time.Time
}

// schedule is what the scheduler has counted for a thread.
type schedule struct{ ran, waited time.Duration }

// update returns the total so far, given the tree's processes and all the CPU time that it has used.
func (q *runQueue) update(stats []stat, cpu time.Duration) time.Duration {
	if time.Since(q.updated) < SampleInterval {
		return q.total
	}
	q.updated = time.Now()
	current := make(map[int]schedule, len(q.threads))
	for _, s := range stats {
		tasks, threads := "/proc/"+strconv.Itoa(s.pid)+"/task/", []int{s.pid}
		if s.threads > 1 {
			threads = numberedEntries(tasks)
		}
		for _, thread := range threads {
			var buffer [128]byte
			if fields := bytes.Fields(readSmall(tasks+strconv.Itoa(thread)+"/schedstat", buffer[:])); len(fields) >= 2 {
				now, before := schedule{time.Duration(number(fields[0])), time.Duration(number(fields[1]))}, q.threads[thread]
				q.seen.ran += max(now.ran-before.ran, 0)
				q.seen.waited += max(now.waited-before.waited, 0)
				current[thread] = now
			}
		}
	}
	q.threads = current
	// A process takes its figures with it, as the many short ones of a script do. They are taken to have fared like the rest.
	waited := q.seen.waited
	if q.seen.ran > 0 && cpu > q.seen.ran {
		waited = time.Duration(float64(waited) * float64(cpu) / float64(q.seen.ran))
	}
	q.total = max(q.total, waited)
	return q.total
}
