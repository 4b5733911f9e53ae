package statement

import "time"

// Tighten lowers a template's limits, so that a test reaches them cheaply.
func Tighten() (restore func()) {
	usual := limits
	limits.CPU, limits.Memory = time.Second/2, 96<<20
	return func() { limits = usual }
}
