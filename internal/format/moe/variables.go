package moe

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"time"

	"tested/internal/suite"
	"tested/internal/text/compare"
	"tested/internal/text/spell"
)

type variable struct {
	name, value string
	pos         suite.Position
}

// scope holds variables by name.
type scope map[string]variable

// lateVariables get their values only as a command runs. Until then, each stands for itself.
var lateVariables = []string{"PDIR", "TDIR", "BOXDIR", "HDIR", "TMPDIR", "SOURCE", "WORKDIR", "TEST"}

// ignored says why a variable of Moe's, or of the shell's, has no effect.
var ignored = map[string]string{
	"COMP": byPack, "EXTRA_CFLAGS": byPack, "EXTRA_CXXFLAGS": byPack, "EXTRA_PFLAGS": byPack, "TEST_EXEC_CMD": byPack, "EXTENSIONS": byPack,
	"COMP_SANDBOX_OPTS": ownSandbox, "LANG_SANDBOX_OPTS": ownSandbox, "TEST_SANDBOX_OPTS": ownSandbox, "BOX_EXTRAS": ownSandbox,
	"EVAL_USER": ownSandbox, "EVAL_GROUP": ownSandbox, "TEST_USER": ownSandbox, "TEST_USERS": ownSandbox, "TEST_GROUP": ownSandbox,
	"STACK_LIMIT": "only MEM_LIMIT bounds the stack", "EXIT_CODE_HOOK": "an exit code is reported as a number",
	"EV_PEDANT": "inputs are not checked", "VERBOSE": "use -v", "DEBUG_LEVEL": "use -d", "IC_CHECK": "the interactive judge is IA_CHECK",
	"PATH": ownEnvironment, "IFS": ownEnvironment,
}

const (
	byPack         = "language packs recognise, compile and run submissions"
	ownSandbox     = "the sandbox is not Moe's"
	ownEnvironment = "commands get that of the judge"
)

// wholeTask lists the variables that cannot differ between tests.
var wholeTask = []string{"TESTS", "SAMPLE_TESTS", "EV_SAMPLE", "COMP_EXTRAS", "HOOKS", "PRE_COMPILE_HOOK", "POST_COMPILE_HOOK"}

func (r *reader) assign(s scope, v variable) {
	if r.set(s, v) {
		r.assigned = append(r.assigned, v)
	}
}

func (r *reader) set(s scope, v variable) bool {
	if r.fixed[v.name] {
		r.warnf(v.pos, "%s is fixed by now, and keeps its value", v.name)
		return false
	}
	s[v.name] = v
	return true
}

// override gives each variable the value of the one that has this prefix before its name.
func (r *reader) override(s scope, prefix string) {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		if rest, found := strings.CutPrefix(name, prefix); found && rest != "" {
			r.set(s, variable{rest, s[name].value, s[name].pos})
		}
	}
}

// environment returns the variables that a command gets, as NAME=value.
func (s scope) environment() (entries []string) {
	for _, name := range slices.Sorted(maps.Keys(s)) {
		if ignored[name] == "" && !strings.HasPrefix(name, "EXT_") && !strings.HasPrefix(name, "TEST_") {
			entries = append(entries, name+"="+s[name].value)
		}
	}
	return entries
}

// number reads a variable that cannot be negative.
func (r *reader) number(v variable) float64 {
	const most = 1e9
	number, ok := compare.Number(strings.TrimSpace(v.value))
	if !ok || number < 0 || number > most {
		r.errorf(v.pos, "%s: got %q, want a number from 0 to %d", v.name, v.value, int(most))
		return 0
	}
	return number
}

func (r *reader) seconds(v variable) time.Duration {
	return time.Duration(r.number(v) * float64(time.Second))
}

func (r *reader) choice(v variable, choices ...string) string {
	if !slices.Contains(choices, v.value) {
		r.errorf(v.pos, "%s: got %q, want one of %s%s", v.name, v.value, strings.Join(choices, ", "), spell.Hint(v.value, choices))
	}
	return v.value
}

func (r *reader) warnOfUnhonoured() {
	languagePrefix := regexp.MustCompile(`^EXT_[^_]+_`)
	for _, v := range r.assigned {
		name := languagePrefix.ReplaceAllString(v.name, "")
		name, forTest := r.withoutTestPrefix(name)
		switch {
		case v.value == "" || name == "STACK_LIMIT" && v.value == "0" || strings.HasPrefix(name, "ALIAS_EXT_"):
		case slices.Contains(wholeTask, name) && (forTest || strings.HasSuffix(v.pos.File, testSuffix)):
			r.warnf(v.pos, "%s has no effect: %s holds for the whole task", v.name, name)
		case ignored[name] != "":
			r.warnf(v.pos, "%s has no effect: %s", v.name, ignored[name])
		case r.known[name] || r.used[name] || r.used[v.name]:
		case strings.HasPrefix(name, "TEST_") && !forTest:
			r.warnf(v.pos, "%s has no effect: it names none of the tests", v.name)
		default:
			r.warnf(v.pos, "%s has no effect: it is unknown, and nothing uses it%s", v.name, spell.Hint(name, slices.Sorted(maps.Keys(r.known))))
		}
	}
}

// withoutTestPrefix takes off the longest "TEST_name_" that names a test.
func (r *reader) withoutTestPrefix(name string) (rest string, found bool) {
	rest = name
	for _, test := range r.tests {
		if after, ok := strings.CutPrefix(name, "TEST_"+test+"_"); ok && len(after) < len(rest) {
			rest, found = after, true
		}
	}
	return rest, found
}
