package lint

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"tested/internal/lang/resident"
	"tested/internal/sandbox"
)

// askResident has the linter's resident do a command, if there is one that can.
func (l *Linter) askResident(ctx context.Context, job Job, command sandbox.Command, data *setting) (_ sandbox.Result, served bool, _ error) {
	if job.Residents == nil {
		return sandbox.Result{}, false, nil
	}
	start, err := job.Generator.Command(l.Resident, data)
	if err == nil && len(start) > 0 {
		start, err = job.Tools.Resolve(start)
	}
	if err != nil {
		return sandbox.Result{}, false, fmt.Errorf("%s: resident: %w", l.Shown, err)
	} else if len(start) == 0 {
		return sandbox.Result{}, false, nil
	}
	return job.Residents.Serve(ctx, resident.Job{
		Command: command, Start: withLowPriority(start), Title: l.Title, Pack: job.Generator.Pack,
		Settings: slices.Sorted(maps.Values(data.Files)),
	})
}
