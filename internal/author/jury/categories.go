package jury

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/author/expect"
	"tested/internal/format/kattis"
	"tested/internal/format/yamlfile"
	"tested/internal/judge/submission"
	"tested/internal/suite"
	"tested/internal/text/lazy"
)

const (
	accepted = "accepted"
	partial  = "partially_accepted"
)

// rootVerdicts is what each category of a legacy package wants of the whole.
var rootVerdicts = map[string]string{
	accepted: "AC", partial: "AC", "wrong_answer": "WA", "time_limit_exceeded": "TLE", "run_time_error": "RTE",
}

// usualRules is what each category of a later package wants of the cases.
var usualRules = map[string]expect.Rule{
	accepted:              {Permitted: expect.Verdicts{"AC"}},
	"rejected":            {Required: expect.Verdicts{"WA", "TLE", "RTE"}},
	"wrong_answer":        {Permitted: expect.Verdicts{"AC", "WA"}, Required: expect.Verdicts{"WA"}},
	"time_limit_exceeded": {Permitted: expect.Verdicts{"AC", "TLE"}, Required: expect.Verdicts{"TLE"}},
	"run_time_error":      {Permitted: expect.Verdicts{"AC", "RTE"}, Required: expect.Verdicts{"RTE"}},
	"brute_force":         {Permitted: expect.Verdicts{"AC", "TLE", "RTE"}, Required: expect.Verdicts{"TLE", "RTE"}},
}

// readExamples lists the example submissions of the package in dir. Positions name files from there.
func readExamples(dir string, p *kattis.Package) (list []*Example, warnings []*suite.Problem, err error) {
	folder := &yamlfile.Folder{Dir: dir}
	trees := expect.ReadGrades(folder, kattis.SubmissionsDir, p.Suite)
	names := slices.Collect(maps.Keys(trees))
	for _, category := range kattis.Entries(filepath.Join(dir, kattis.SubmissionsDir)) {
		for _, name := range kattis.Entries(filepath.Join(dir, kattis.SubmissionsDir, category)) {
			names = append(names, path.Join(kattis.SubmissionsDir, category, name))
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		s := &Example{Submission: expect.Submission{Name: name, Expectation: trees[name]}}
		if s.Expectation == nil {
			s.Expectation = expect.New(p.Suite)
		}
		s.categorise(dir, p)
		list = append(list, s)
	}
	readRules(folder, list)
	for _, s := range list {
		s.Imply(folder)
		if trees[s.Name] == nil && !s.demands() {
			s.Expectation = nil
		}
	}
	return list, folder.Warnings, folder.Err()
}

// shortName is the submission's path below submissions/.
func (s *Example) shortName() string { return strings.TrimPrefix(s.Name, kattis.SubmissionsDir+"/") }

func (s *Example) category() string { return path.Dir(s.shortName()) }

// categorise adds what the submission's folder stands for, unless it has a verdict of its own.
func (s *Example) categorise(dir string, p *kattis.Package) {
	root, category := s.Root, s.category()
	usual, hasRule := usualRules[category]
	switch {
	case len(root.Verdicts) > 0:
	case hasRule && !p.Legacy:
		s.Rules = []*expect.Rule{&usual}
	case rootVerdicts[category] != "":
		root.Verdicts = expect.Verdicts{rootVerdicts[category]}
	default:
		root.Verdicts = declaredVerdicts(filepath.Join(dir, s.Name))
	}
	s.inTime = category == accepted && !root.Verdicts.Allow(feedback.TL)
	s.PartScore, s.FullScore = category == partial, category == accepted && len(root.Scores) == 0
	s.InContest = true
	s.Ranked = p.Suite.Scored && !p.Minimise && (p.Suite.Grading.Best != nil || !p.Legacy)
}

func (s *Example) demands() bool {
	return len(s.Rules) > 0 || slices.ContainsFunc(s.Root.All(), func(n *expect.Node) bool { return len(n.Verdicts)+len(n.Scores) > 0 })
}

var (
	declaration   = lazy.Regexp(`@EXPECTED_RESULTS@: *([A-Za-z,_ -]+)`)
	declaredWords = map[string]string{
		"CORRECT": "AC", "ACCEPTED": "AC", "WRONG-ANSWER": "WA", "WRONG_ANSWER": "WA", "NO-OUTPUT": "WA",
		"TIMELIMIT": "TLE", "TIME_LIMIT_EXCEEDED": "TLE", "RUN-ERROR": "RTE", "RUN_TIME_ERROR": "RTE",
		"OUTPUT-LIMIT": "OLE", "COMPILER-ERROR": "CE",
	}
)

// declaredVerdicts finds those that a source names in a comment. The judgement complains of one that cannot be read.
func declaredVerdicts(source string) (list expect.Verdicts) {
	const mostRead = 1 << 20
	source, _ = filepath.EvalSymlinks(source) // the package's author made any link
	files, err := submission.Open(source)
	if err != nil {
		return nil
	}
	defer files.Close()
	contents, _ := files.ReadAll(mostRead)
	for _, name := range files.Names {
		if match := declaration().FindStringSubmatch(contents[name]); match != nil {
			for word := range strings.FieldsSeq(strings.ReplaceAll(strings.ToUpper(match[1]), ",", " ")) {
				if declaredWords[word] != "" {
					list = append(list, declaredWords[word])
				}
			}
		}
	}
	return list
}
