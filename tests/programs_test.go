package tests

import (
	"fmt"
	"strings"
	"testing"

	"tested/internal/lang/pack"
)

// doublers are whole programs that import something, and print twice the number that they read.
var doublers = map[string]string{
	"bash":       "source /dev/null\nread -r n; echo $((2 * n))",
	"c":          "#include <math.h>\n#include <stdio.h>\nint main(void) { double n; scanf(\"%lf\", &n); printf(\"%g\\n\", sqrt(4 * n * n)); }",
	"cpp":        "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n; }",
	"csharp":     "using System;\nConsole.WriteLine(2 * int.Parse(Console.ReadLine()));",
	"go":         "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(2 * n) }",
	"haskell":    "import Data.Functor\nmain = readLn <&> (* 2) >>= print",
	"java":       "import java.util.*;\nclass Aid {}\npublic class Twice { public static void main(String[] a) { System.out.println(2 * new Scanner(System.in).nextInt()); } }",
	"javascript": "console.log(2 * require('fs').readFileSync('/dev/stdin', 'utf8'));",
	"kotlin":     "import kotlin.math.abs\nfun main() = println(abs(2 * readln().toInt()))",
	"python":     "import sys\nif __name__ == '__main__':\n    print(2 * int(sys.stdin.read()))",
	"runhaskell": "import Data.Functor\nmain = readLn <&> (* 2) >>= print",
	"rust":       "use std::io;\nfn main() { let s = io::read_to_string(io::stdin()).unwrap(); println!(\"{}\", 2 * s.trim().parse::<i32>().unwrap()); }",
	"typescript": "import * as fs from 'fs';\nconsole.log(2 * Number(fs.readFileSync(0, 'utf8')));",
}

const doublingDeclaration = `{"time_limit": 60, "mem_limit_mb": 256, "compile_timeout": 200, "precompile": [%s], "groups": [
	{"name": "g", "points": 2, "cases": [
		{"stdin": "21\n", "validators": [{"type": "stdout", "args": {"expected": "42"}}]},
		{"stdin": "1\n", "validators": [{"type": "stdout", "args": {"expected": "3"}}]}]}]}`

func TestWholeProgramsInEveryLanguage(t *testing.T) {
	for _, language := range (pack.Library{}).Names() {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			need(t, language)
			for checks, want := range map[string]string{"": "+-", `{"type": "no_import"}`: "--"} {
				root := newLayout(t)
				check(t, root.write(map[string]string{
					"resources/d.json": fmt.Sprintf(doublingDeclaration, checks), "submission/source": doublers[language] + "\n",
				}))
				result, err := root.judge(language, map[string]any{"test_suite": "d.json", "time_limit": 300})
				check(t, err)
				if result.status != "wrong" || result.marks != want || strings.Contains(result.stream, "may not import") != (checks != "") {
					t.Errorf("with checks [%s], got %s %s, want %s:\n%s", checks, result.status, result.marks, want, result.stream)
				}
			}
		})
	}
}
