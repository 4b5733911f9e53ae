package render

import (
	"strings"

	"tested/internal/lang/pack"
	"tested/internal/suite"
)

// commandQuoting shows a program's arguments as one would type them.
var commandQuoting = pack.Quoting{Delimiter: "'", Bare: `[\w@%+=:,./-]+`, Escapes: map[string]string{"'": `'"'"'`}, Keep: "all"}

// ShowRun returns a run of the whole program as one would type it in a shell, prompt included.
func (g *Generator) ShowRun(testcase *suite.Testcase, stdin string) string {
	line := "$ " + commandQuoting.Quote(g.Namespace)
	for _, argument := range testcase.Arguments {
		line += " " + commandQuoting.Quote(argument)
	}
	switch {
	case testcase.Stdin != nil && testcase.Stdin.Path != "":
		return line + " < " + testcase.Stdin.Path
	case stdin == "":
		return line
	}
	delimiter := "STDIN"
	for strings.Contains(stdin, delimiter) {
		delimiter += "N"
	}
	return line + " << '" + delimiter + "'\n" + strings.TrimSuffix(stdin, "\n") + "\n" + delimiter
}
