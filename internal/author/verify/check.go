package verify

import (
	"context"
	"fmt"
	"strings"

	"tested/internal/text/excerpt"
)

// performCheck tests a package's own data or validators.
func performCheck(ctx context.Context, t task, row *Row) {
	const mostListed, longestCause = 10, 2 << 10
	found := t.jury.Check(ctx, t.check)
	switch faults := found.Faults; {
	case found.Broken != nil:
		row.Outcome, row.Cause = Broken, excerpt.Head(strings.TrimSpace(found.Broken.Error()), longestCause)
	case len(faults) > 0:
		row.Outcome, row.Cause, row.Unexpected = Failed, faults[0], faults[:min(len(faults), mostListed)]
		if more := len(faults) - mostListed; more > 0 {
			row.Unexpected = append(row.Unexpected, fmt.Sprintf("%d more", more))
		}
	case found.Lacking != nil:
		row.Outcome, row.Cause = Unchecked, found.Lacking.Error()
	default:
		row.Outcome, row.quiet = Passed, t.check.OnlyBuilds
	}
}
