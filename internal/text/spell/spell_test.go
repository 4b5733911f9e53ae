package spell

import "testing"

func TestNearest(t *testing.T) {
	known := []string{"return", "stdin", "stdout", "exit_code", "ignoreWhitespace", "tab", "tabs"}
	for word, want := range map[string]string{
		"retrun": "return", "returns": "return", "stdot": "stdout", "STDIN": "stdin", "tba": "tab", "tabs": "tabs",
		"exitCode": "exit_code", "ignore_whitespace": "ignoreWhitespace",
		"": "", "x": "", "banana": "", "result": "",
	} {
		if got := Nearest(word, known); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}
