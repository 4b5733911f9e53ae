package answer

import (
	"strings"

	"tested/internal/text/lazy"
)

var (
	// magicLine is a command to the notebook, such as "%matplotlib inline", "files = !ls", "len?" or "pip install numpy".
	magicLine = lazy.Regexp(`^(?:(?:[\pL\w, ]+=\s*)?(?:%{1,2}[A-Za-z]|![^=]).*|\?{1,2}[\w.]+|[\w.]+\?{1,2}|(?:pip|conda|cd|ls) +(?:-*\w|[.~/]).*|ls|pwd)$`)
	// otherMagic is one in another kernel than IPython, where "done = !busy" is code.
	otherMagic = lazy.Regexp(`(?m)^%{1,2}[A-Za-z].*$`)
	// timedLine measures a statement, which may be needed.
	timedLine = lazy.Regexp(`^%time +([^-].*)$`)
	// cellToken is a string, a comment, a bracket or the end of a line, as IPython reads them.
	cellToken = lazy.Regexp(`(?s)"""(?:\\.|[^\\])*?(?:"""|\\?\z)|'''(?:\\.|[^\\])*?(?:'''|\\?\z)|"(?:\\.|[^"\n])*"?|'(?:\\.|[^'\n])*'?|#[^\n]*|\\\n|[][(){}\n]`)
	// commandLine ends at the first line that has no backslash at its end.
	commandLine = lazy.Regexp(`^(?:.*\\\n)*.*`)
)

// withoutMagics takes the notebook's own commands out of a cell. One counts only
// where a statement starts, and not within brackets or a string. Lines keep their numbers.
func withoutMagics(cell, extension string) string {
	if extension != "" && extension != ".py" {
		return otherMagic().ReplaceAllString(cell, "")
	}
	var code strings.Builder
	for cell != "" {
		line, _, _ := strings.Cut(cell, "\n")
		command := strings.TrimSpace(line)
		indentation := line[:strings.Index(line, command)]
		switch timed := timedLine().FindStringSubmatch(command); {
		case timed != nil:
			code.WriteString(indentation)
			cell = cell[len(indentation)+len(command)-len(timed[1]):]
		case magicLine().MatchString(command):
			whole := commandLine().FindString(cell)
			if indentation != "" {
				code.WriteString(indentation + "pass") // it may be all that its block holds
			}
			code.WriteString(strings.Repeat("\n", strings.Count(whole, "\n")))
			cell = cell[len(whole):]
		default:
			end := statementEnd(cell)
			code.WriteString(cell[:end])
			cell = cell[end:]
		}
	}
	return code.String()
}

func statementEnd(cell string) (end int) {
	for open := 0; ; {
		at := cellToken().FindStringIndex(cell[end:])
		if at == nil {
			return len(cell)
		}
		token := cell[end+at[0] : end+at[1]]
		switch end += at[1]; token {
		case "(", "[", "{":
			open++
		case ")", "]", "}":
			open--
		case "\n":
			if open <= 0 {
				return end
			}
		}
	}
}
