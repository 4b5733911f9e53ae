package tests

import (
	"os/exec"
	"strings"
	"testing"

	"tested/internal/lang/pack"
)

// corpusSamples bounds the corpus of each language whose compiler is slow. The others run all of theirs.
var corpusSamples = map[string]string{
	"c": "12", "cpp": "3", "csharp": "3", "go": "4", "haskell": "3", "java": "4",
	"kotlin": "1", "runhaskell": "3", "rust": "4", "typescript": "2",
}

func TestBuiltInPacksConform(t *testing.T) {
	for _, language := range (pack.Library{}).Names() {
		t.Run(language, func(t *testing.T) {
			need(t, language)
			t.Parallel()
			arguments := []string{"pack", "test", language}
			if sample, slow := corpusSamples[language]; slow {
				arguments = append(arguments, "--sample", sample)
			}
			if table, err := exec.Command(binary, arguments...).CombinedOutput(); err != nil {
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
