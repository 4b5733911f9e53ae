package lint

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"tested/internal/sandbox"
)

const (
	// crowdedShare leaves a test that allocates at full speed room for the time that stopping the linter takes.
	crowdedShare  = 0.75
	crowdInterval = 15 * time.Millisecond
)

var errCrowded = errors.New("the tests need the room")

// runYielding runs a command beside the tests. A container holds one limit for
// both, and could kill a test for what the linter took, so if together they
// come near the shared limits, the command is stopped and runs when it is alone.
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
			if crowded(usageWithDescendants(os.Getpid()), shared) {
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

// usageWithDescendants counts threads, and the memory that the kernel cannot take back. Without /proc it is zero.
func usageWithDescendants(pid int) sandbox.Usage {
	dir := filepath.Join("/proc", strconv.Itoa(pid))
	// Any of these files may vanish with its process, which then uses nothing.
	var total, resident, fromFiles int
	pages, _ := os.ReadFile(filepath.Join(dir, "statm"))
	_, _ = fmt.Sscan(string(pages), &total, &resident, &fromFiles)
	threads, _ := os.ReadDir(filepath.Join(dir, "task"))
	usage := sandbox.Usage{Memory: sandbox.Size((resident - fromFiles) * os.Getpagesize()), Processes: len(threads)}
	for _, thread := range threads {
		children, _ := os.ReadFile(filepath.Join(dir, "task", thread.Name(), "children"))
		for field := range strings.FieldsSeq(string(children)) {
			child, _ := strconv.Atoi(field)
			below := usageWithDescendants(child)
			usage.Memory += below.Memory
			usage.Processes += below.Processes
		}
	}
	return usage
}
