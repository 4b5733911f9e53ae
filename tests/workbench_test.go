package tests

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/xeipuuv/gojsonschema"

	"tested/internal/lang/pack"
	"tested/schema"
)

func printedBy(t *testing.T, arguments ...string) string {
	t.Helper()
	output, err := exec.Command(binary, arguments...).CombinedOutput()
	if err != nil {
		t.Fatalf("tested %s: %v\n%s", strings.Join(arguments, " "), err, output)
	}
	return string(output)
}

func TestNewExerciseWorksInEveryLanguage(t *testing.T) {
	t.Parallel()
	for _, language := range (pack.Library{}).Names() {
		t.Run(language, func(t *testing.T) {
			need(t, language)
			// The first judgement in a language also fills the cache.
			course := layout(t.TempDir())
			check(t, course.write(map[string]string{"dirconfig.json": `{"evaluation": {"time_limit": 300}}`}))
			dir := course.path("new exercise")
			printedBy(t, "init", dir, "-p", language)
			written := printedBy(t, "run", dir, "--format", "json", "--lint=false")
			result, err := gojsonschema.Validate(gojsonschema.NewBytesLoader(resultSchema(t)), gojsonschema.NewStringLoader(written))
			if err != nil || !result.Valid() || !strings.Contains(written, `"language": "`+language+`"`) {
				t.Fatalf("got %v, %v for\n%s", result, err, written)
			}
		})
	}
}

func resultSchema(t *testing.T) []byte {
	t.Helper()
	text, err := schema.Read("result")
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestEveryCommandHasExamples(t *testing.T) {
	t.Parallel()
	_, list, _ := strings.Cut(printedBy(t, "--help"), "Available Commands:\n")
	list, _, _ = strings.Cut(list, "\n\n")
	commands := regexp.MustCompile(`(?m)^  (\S+)`).FindAllStringSubmatch(list, -1)
	if len(commands) == 0 {
		t.Fatal("--help lists no commands")
	}
	for _, command := range commands {
		if name := command[1]; name != "help" && !strings.Contains(printedBy(t, name, "--help"), "Examples:\n") {
			t.Errorf("tested %s --help has no examples", name)
		}
	}
}
