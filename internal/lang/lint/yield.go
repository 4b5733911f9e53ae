package lint

import (
	"context"
	"errors"
	"fmt"
	"time"

	"tested/internal/sandbox"
)

const (
	// crowdedShare leaves a test that allocates at full speed room for the time that stopping the linter takes.
	crowdedShare  = 0.75
	crowdInterval = 15 * time.Millisecond
)

var errCrowded = errors.New("the tests need the room")

// awaitTurn holds back a linter that is not to run beside the tests. Under a quota of CPU time, a low priority does not spare them.
func (l *Linter) awaitTurn(ctx context.Context, job Job, data *setting) error {
	if after, err := job.Generator.Expand(l.AfterTests, data); err != nil {
		return fmt.Errorf("%s: after_tests: %w", l.Shown, err)
	} else if after != "true" {
		return nil
	}
	select {
	case <-job.Alone:
		return nil
	case <-ctx.Done():
		return errors.New("the tests left it no time")
	}
}

// runYielding runs a command beside the tests. A container holds one limit for
// both, and could kill a test for what the linter took, so if the trees of their
// slot come near the shared limits, the command is stopped and runs when it is alone.
func runYielding(ctx context.Context, command sandbox.Command, shared sandbox.Limits, alone <-chan struct{}) (sandbox.Result, error) {
	beside, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	go func() {
		for ticks := time.Tick(crowdInterval); ; {
			select {
			case <-ticks:
			case <-alone:
				return
			case <-beside.Done():
				return
			}
			if crowded(command.Slot.Usage(), shared) {
				stop(errCrowded)
			}
		}
	}()
	result, err := sandbox.Run(beside, command, nil)
	if result.Exceeded != sandbox.WallLimit || !errors.Is(context.Cause(beside), errCrowded) {
		return result, err
	}
	select {
	case <-alone:
		return sandbox.Run(ctx, command, nil)
	case <-ctx.Done():
		return result, nil
	}
}

func crowded(u sandbox.Usage, shared sandbox.Limits) bool {
	return float64(u.Memory) > crowdedShare*float64(shared.Memory) || float64(u.Processes) > crowdedShare*float64(shared.Processes)
}
