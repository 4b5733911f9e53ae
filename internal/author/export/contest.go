package export

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"tested/internal/author/exercise"
	"tested/internal/author/jury"
	"tested/internal/format/kattis"
)

// fillPackage hands out a problem package with only its samples.
func (h *handout) fillPackage(job exercise.Job) (reason string, err error) {
	open, err := kattis.HandOut(h.Dir, func() (time.Duration, error) {
		prepared, _, err := jury.Prepare(context.Background(), job, func(jury.Limit) {})
		if err != nil {
			return 0, err
		}
		defer prepared.Close()
		return prepared.CaseTime, nil
	})
	if errors.Is(err, kattis.ErrNoSamples) {
		return err.Error(), nil
	} else if err != nil {
		return "", exercise.Below(h.Dir, err)
	}
	for _, name := range open.Copied {
		origin := filepath.Join(h.Dir, name)
		info, err := os.Stat(origin)
		if err != nil {
			return "", err
		}
		h.add(name, copyOf(origin, info))
	}
	for name, text := range open.Made {
		h.add(name, File{Text: text})
	}
	note := h.Dir + ": left out all cases but the samples"
	if len(open.Validators) > 0 {
		note += fmt.Sprintf("; %s goes along to judge those, so see that it gives no solution away", strings.Join(open.Validators, ", "))
	}
	h.Notes = append(h.Notes, note)
	return "", nil
}
