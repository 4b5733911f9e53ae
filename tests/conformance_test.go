package tests

import (
	"os/exec"
	"testing"

	"tested/internal/pack"
)

func TestBuiltInPacksConform(t *testing.T) {
	for _, language := range (pack.Library{}).Names() {
		t.Run(language, func(t *testing.T) {
			need(t, language)
			t.Parallel()
			if table, err := exec.Command(binary, "pack", "test", language).CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, table)
			}
		})
	}
}
