// Package lazy puts off work that a package would otherwise do at the start of every judgement.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp returns a pattern that is compiled at its first use.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
