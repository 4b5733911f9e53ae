package tests

import (
	"os/exec"
	"strings"
	"testing"

	"tested/internal/lang/pack"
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

func TestOneExerciseIsSolvedInEveryLanguage(t *testing.T) {
	for _, language := range (pack.Library{}).Names() {
		t.Run(language, func(t *testing.T) {
			need(t, language)
			t.Parallel()
			report, err := exec.Command(binary, "run", "../exercise/every-language", "-p", language, "--lint=false").CombinedOutput()
			if err != nil || !strings.Contains(string(report), "7 of 7 testcases passed") {
				t.Errorf("%v\n%s", err, report)
			}
		})
	}
}
