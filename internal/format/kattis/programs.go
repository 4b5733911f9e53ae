package kattis

import (
	"bufio"
	"cmp"
	_ "embed"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"

	"tested/internal/suite"
	"tested/internal/text/textio"
)

//go:embed languages.yaml
var languagesFile []byte

var languages = sync.OnceValue(func() (table struct {
	Packs     map[string]string
	ByShebang []string `yaml:"by_shebang"`
},
) {
	if err := yaml.UnmarshalWithOptions(languagesFile, &table, yaml.Strict()); err != nil {
		panic(err)
	}
	return table
})

// Pack returns the name of the pack for one of the format's language codes.
func Pack(code string) string { return cmp.Or(languages().Packs[code], code) }

// LanguageByShebang returns the language of a file that its extension would mistake for another, or "".
func LanguageByShebang(file string) string {
	opened, err := os.Open(file)
	if err != nil {
		return ""
	}
	defer opened.Close()
	line, _ := bufio.NewReader(opened).ReadSlice('\n')
	for _, code := range languages().ByShebang {
		if first := textio.File(line); strings.HasPrefix(first, "#!") && strings.Contains(first, code) {
			return code
		}
	}
	return ""
}

// programs lists the files and folders in a folder, each of which is a program.
func (r *reader) programs(dir string) (list []string) {
	for _, name := range r.entries(dir) {
		list = append(list, r.resolve(path.Join(dir, name)))
	}
	return list
}

func (r *reader) findValidators() {
	const modern, legacy = "output_validator", "output_validators"
	switch inside := r.programs(modern); {
	case len(inside) == 1:
		r.validators = inside
	case len(inside) > 1:
		r.validators = []string{r.resolve(modern)}
	default:
		r.validators = r.programs(legacy)
	}
	switch {
	case r.custom != nil && len(r.validators) == 0:
		r.Errorf(*r.custom, "the problem needs a validator of its own, in %s/", map[bool]string{true: legacy, false: modern}[r.Legacy])
	case r.custom == nil && r.Legacy && len(r.validators) > 0:
		r.Warnf(suite.Position{File: FileName}, `%s is not used without "validation: custom"`, r.validators[0])
		r.validators = nil
	case len(r.validators) > 1 && (r.interactive || r.passes > 1):
		r.Errorf(suite.Position{File: legacy}, "got %d validators, want one to talk to the submission", len(r.validators))
	}
	r.Suite.Tools = slices.Clone(r.validators)
}

func (r *reader) grader(pos suite.Position, flags []string) suite.Grader {
	programs := r.programs("graders")
	if len(programs) != 1 {
		r.Errorf(pos, `"grading: custom" needs one program in graders/, got %d`, len(programs))
		return nil
	}
	if !slices.Contains(r.Suite.Tools, programs[0]) {
		r.Suite.Tools = append(r.Suite.Tools, programs[0])
	}
	return customGrader{suite.Command{Program: programs[0], Args: flags, Limit: r.validationTime}}
}

// included returns the files that are laid over a submission, by pack.
func (r *reader) included() map[string][]suite.File {
	placed := map[string][]suite.File{}
	for _, code := range r.entries("include") {
		name := Pack(code)
		if code == "default" {
			name = suite.AnyFile
		}
		// Of two codes for one pack, the plain one comes first.
		if placed[name] != nil {
			continue
		}
		placed[name] = r.filesBelow(path.Join("include", code))
		for i, file := range placed[name] {
			if r.Constants == nil {
				break
			}
			if data, err := os.ReadFile(filepath.Join(r.root, file.Source)); err == nil {
				placed[name][i].Content = suite.Content{Text: r.Constants.Replace(textio.File(data))}
			}
		}
	}
	return placed
}
