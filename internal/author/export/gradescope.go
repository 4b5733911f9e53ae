package export

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"tested/internal/author/exercise"
	"tested/internal/author/judgefolder"
	"tested/internal/lang/pack"
	"tested/internal/text/lazy"
	"tested/internal/text/textio"
)

// Gradescope unpacks the zip in /autograder/source, and runs setup.sh once. For each
// submission it runs its own copy of run_autograder, which lies in /autograder.
const (
	setupScript = `#!/usr/bin/env bash
set -eu
cd "$(dirname "$0")"
chmod +x tested
export TESTED_CACHE=$PWD/cache
[ ! -f own-setup.sh ] || bash own-setup.sh
tested() { ./tested %[1]s"$@"; }
if ! tested doctor %[2]s; then
    apt-get update
    DEBIAN_FRONTEND=noninteractive apt-get install --yes %[3]s
    tested doctor %[2]s
fi
tested warm %[2]s
%[4]s`
	// verifyStep fails the build, and not the students, if a toolchain is too old.
	verifyStep = "tested verify --skip-empty exercise\n"

	runScript = `#!/usr/bin/env bash
root=$(cd "$(dirname "$0")" && pwd)
root=${root%%/source}
cd "$root/source" || exit
export TESTED_CACHE=$PWD/cache
mkdir -p "$root/results"
./tested %srun exercise %s--submission "$root/submission" --format gradescope --output "$root/results/results.json"
# A wrong answer is no failure of the autograder.
test -s "$root/results/results.json"
`
)

// aptPackages finds the packages in a pack's hint on how to install a tool.
var aptPackages = lazy.Regexp(`^apt-get install((?: [a-z0-9][a-z0-9+.-]*)+)`)

// ForGradescope makes the autograder of one exercise.
func ForGradescope(r Request) (*Bundle, error) {
	if !exercise.Is(r.Dir) {
		return nil, fmt.Errorf("%s is no exercise; an autograder is made of one", r.Dir)
	}
	found, err := exercise.Load(r.Dir)
	if err != nil {
		return nil, err
	}
	job, err := found.BareJob(exercise.Choice{}, r.Engine)
	if err != nil {
		return nil, err
	}
	if _, err := exercise.LoadSuite(job); err != nil {
		return nil, err
	}
	if len(r.Languages) == 0 && job.ProgrammingLanguage != "" {
		r.Languages = []string{job.ProgrammingLanguage}
	}
	if len(r.Languages) == 0 {
		return nil, errors.New("the exercise names no language; choose those that students may use with -p")
	}
	b := &Bundle{}
	return b, errors.Join(b.addExercise(found), b.addJudge(r), b.addScripts(r, found))
}

func (b *Bundle) addExercise(e *exercise.Exercise) error {
	all, err := filesIn(e.Dir)
	delete(all, "dirconfig.json")
	if e.Format == nil && err == nil {
		all["config.json"], err = settingsOf(e)
	}
	b.addAll("exercise", all)
	return err
}

func (b *Bundle) addJudge(r Request) error {
	program, err := judgefolder.ReadStatic(r.Binary, "amd64")
	b.add("tested", File{Text: string(program), Executable: true})
	for i, dir := range r.Engine.Packs.Dirs {
		all, packErr := filesIn(dir)
		b.addAll(packFolder(i, dir), all)
		err = errors.Join(err, packErr)
	}
	return err
}

// packFolder keeps a folder's name, which is that of its language if it is one pack.
func packFolder(number int, dir string) string {
	return path.Join("packs", fmt.Sprint(number+1), (&exercise.Exercise{Dir: dir}).Name())
}

func (b *Bundle) addScripts(r Request, e *exercise.Exercise) error {
	checks, err := pack.CustomCheckLanguage()
	if err != nil {
		return err
	}
	var names, packages []string
	for _, name := range slices.Compact(slices.Sorted(slices.Values(append(slices.Clone(r.Languages), checks)))) {
		p, err := r.Engine.Packs.Load(name)
		if err != nil {
			return err
		}
		names = append(names, quoted(name))
		for tool, wanted := range p.Tools {
			if match := aptPackages().FindStringSubmatch(wanted.Install); match != nil {
				packages = append(packages, strings.Fields(match[1])...)
			} else if r.Setup == "" && !wanted.Optional {
				b.Notes = append(b.Notes, fmt.Sprintf("apt cannot install %s; give a script that does with --setup (%s)", tool, wanted.Install))
			}
		}
	}
	slices.Sort(packages)
	slices.Sort(b.Notes)
	packs, language, verify := "", "", ""
	for i, dir := range r.Engine.Packs.Dirs {
		packs += "--packs " + quoted(packFolder(i, dir)) + " "
	}
	if len(r.Languages) == 1 {
		language = "-p " + quoted(r.Languages[0]) + " "
	}
	if solutions, _ := e.Solutions(e.Config.ProgrammingLanguage, r.Engine); len(solutions) > 0 && slices.Contains(r.Languages, cmp.Or(e.Config.ProgrammingLanguage, r.Engine.LanguageOf(solutions[0], ""))) {
		verify = verifyStep
	}
	b.add("setup.sh", File{Text: fmt.Sprintf(setupScript, packs, strings.Join(names, " "), strings.Join(slices.Compact(packages), " "), verify), Executable: true})
	b.add("run_autograder", File{Text: fmt.Sprintf(runScript, packs, language), Executable: true})
	if r.Setup != "" {
		script, err := os.ReadFile(r.Setup)
		b.add("own-setup.sh", File{Text: textio.File(script)})
		return err
	}
	return nil
}

func quoted(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
