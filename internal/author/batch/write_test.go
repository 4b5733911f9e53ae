package batch

import "testing"

func TestNamesStayText(t *testing.T) {
	for name, want := range map[string]string{
		"ada.py": "ada.py", "007.py": "007.py", "Eee": "Eee", "de-Wit.py": "de-Wit.py",
		"=1+1.py": "'=1+1.py", " @a": "' @a", "-a": "'-a", "\t+a": "' +a", "a\x1b[2J\nb\u202e": "a [2J b ", "a;=1": "a;'=1",
		"007": "'007", "1e5": "'1e5", "3/4": "'3/4", "2024-01-31": "'2024-01-31",
	} {
		if got := AsText(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
