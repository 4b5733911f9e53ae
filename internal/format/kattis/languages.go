package kattis

import (
	"bufio"
	"cmp"
	_ "embed"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"

	"tested/internal/text/textio"
)

//go:embed languages.yaml
var languagesFile []byte

type languageTable struct {
	Codes          []string
	Packs          map[string]string
	ByShebang      []string          `yaml:"by_shebang"`
	EntrySuffixes  []string          `yaml:"entry_suffixes"`
	ValidatorTools map[string]string `yaml:"validator_tools"`
	NoPrograms     []string          `yaml:"no_programs"`
}

var languages = sync.OnceValue(func() (table languageTable) {
	if err := yaml.UnmarshalWithOptions(languagesFile, &table, yaml.Strict()); err != nil {
		panic(err)
	}
	return table
})

// Pack returns the name of the pack for one of the format's language codes.
func Pack(code string) string { return cmp.Or(languages().Packs[code], code) }

// ToolFor names the tool that runs an input validator which is no program, or returns "".
func ToolFor(file string) string { return languages().ValidatorTools[path.Ext(file)] }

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

// EntryFile returns the one of some files that an entry point names, or "". That is a file, or a class that is named after one.
func EntryFile(entryPoint string, files []string) string {
	if slices.Contains(files, entryPoint) {
		return entryPoint
	}
	class := entryPoint[strings.LastIndex(entryPoint, ".")+1:]
	for _, suffix := range languages().EntrySuffixes {
		for _, file := range files {
			if strings.EqualFold(stemOf(file)+suffix, class) {
				return file
			}
		}
	}
	return ""
}
