package suite

// Validate returns the breaches of the rules that span testcases, which hold in every format.
func (s *Suite) Validate() []*Problem {
	var v validator
	for _, group := range s.Groups {
		v.checkFiles = map[[2]string]string{}
		for context := range group.AllContexts() {
			v.context(context)
		}
	}
	return v.problems
}

type validator struct {
	problems []*Problem
	// checkFiles gives the file of each specific check of a tab, by language and name.
	checkFiles map[[2]string]string
}

func (v *validator) failf(pos Position, format string, args ...any) {
	v.problems = append(v.problems, Problemf(pos, format, args...))
}

func (v *validator) context(context *Context) {
	inputs, outputs := map[string]Content{}, map[string]Content{}
	for i, testcase := range context.Testcases {
		switch {
		case i > 0 && testcase.IsMain():
			v.failf(testcase.Pos, "only the first testcase of a context can run the program; this one needs an expression or statement")
		case i > 0 && testcase.Stdin != nil:
			v.failf(testcase.Pos, "only the first testcase of a context can have stdin")
		case i > 0 && testcase.Dialogue != nil && context.Testcases[0].Stdin != nil:
			v.failf(testcase.Pos, "a context has stdin or dialogues, not both")
		}
		if testcase.Random != nil && len(context.Testcases) > 1 {
			v.failf(testcase.Pos, "a random testcase must be alone in its context")
		}
		if i < len(context.Testcases)-1 && testcase.ExitCode != nil {
			v.failf(testcase.Pos, "only the last testcase of a context can check the exit code")
		}
		v.files(testcase.Pos, "input", testcase.InputFiles, inputs)
		v.files(testcase.Pos, "output", testcase.Files.Expected, outputs)
		v.checks(testcase.Return.Specific)
		v.checks(testcase.Exception.Specific)
	}
}

func (v *validator) files(pos Position, role string, files []File, seen map[string]Content) {
	for _, file := range files {
		if earlier, ok := seen[file.Path]; ok && earlier != file.Content {
			v.failf(pos, "the %s file %q has two different contents in one context", role, file.Path)
		}
		seen[file.Path] = file.Content
	}
}

// checks refuses one name for two functions, since a tab's checks may share one harness.
func (v *validator) checks(checks map[string]SpecificCheck) {
	for language, check := range checks {
		key := [2]string{language, check.Name}
		if file, ok := v.checkFiles[key]; !ok {
			v.checkFiles[key] = check.File
		} else if file != check.File {
			v.failf(check.Pos, "this tab already takes a function %q from %q; rename one of the two", check.Name, file)
		}
	}
}
