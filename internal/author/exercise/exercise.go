// Package exercise reads exercise folders as Dodona does, and judges them in Dodona's layout.
package exercise

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"tested/internal/format/config"
	"tested/internal/format/load"
	"tested/internal/text/files"
	"tested/internal/text/textio"
)

// Exercise is a folder with an exercise, and the settings that it has or inherits.
type Exercise struct {
	Dir string
	// Format is nil for an exercise of Dodona's.
	Format *load.Format
	// Titles holds its name for people, by natural language, as far as it has one.
	Titles map[string]string
	// Settings is its config.json, merged over those that it inherits.
	Settings map[string]any
	// Handler names the judge that the exercise is written for, if it says.
	Handler string
	// Reading is set for a page of text, which has nothing to judge.
	Reading bool
	// Config lacks the paths, and has a TestSuite only if the exercise names one.
	Config config.Config
}

// Load reads the exercise in dir, with every dirconfig.json from its repository's root down.
// After an error in those files, the exercise still holds what could be read.
func Load(dir string) (*Exercise, error) {
	dir = cmp.Or(dir, ".")
	if info, err := os.Stat(dir); err != nil {
		return nil, err
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s: got a file, want an exercise's folder", dir)
	}
	if format := load.FormatOf(dir); format != nil {
		e := &Exercise{Dir: dir, Format: format, Config: config.Default()}
		e.Config.TestSuite, e.Config.Options.Linter = format.Suite, false
		return e, nil
	}
	paths, err := ConfigFiles(dir)
	if err != nil {
		return nil, err
	}
	merged := map[string]any{}
	var problems []error
	whole := true
	for _, file := range paths {
		layer, err := readLayer(file)
		problems, whole = append(problems, err), whole && (layer != nil || err == nil)
		merge(merged, layer)
	}
	// Dodona hands the judge the "evaluation" object, with the language added.
	settings := map[string]any{}
	for _, key := range []string{"programming_language", "natural_language", "test_suite"} {
		if merged[key] != nil {
			settings[key] = merged[key]
		}
	}
	evaluation, _ := merged["evaluation"].(map[string]any)
	maps.Copy(settings, evaluation)
	data, err := json.Marshal(settings)
	if err != nil {
		return nil, err
	}
	e := &Exercise{Dir: dir, Settings: merged, Titles: titlesIn(merged)}
	// A file that cannot be read may say otherwise than those above it.
	if whole {
		e.Handler, _ = settings["handler"].(string)
		e.Reading = merged["type"] == "content"
	}
	e.Config, err = config.Parse(filepath.Join(dir, "config.json"), data)
	if settings["test_suite"] == nil && settings["plan_name"] == nil && settings["testplan"] == nil {
		e.Config.TestSuite = ""
	}
	return e, cmp.Or(errors.Join(problems...), err)
}

func titlesIn(settings map[string]any) map[string]string {
	description, _ := settings["description"].(map[string]any)
	names, _ := description["names"].(map[string]any)
	titles := map[string]string{}
	for language, name := range names {
		if title, _ := name.(string); title != "" {
			titles[language] = title
		}
	}
	return titles
}

// Name is the name of the exercise's folder.
func (e *Exercise) Name() string {
	absolute, _ := filepath.Abs(e.Dir)
	return filepath.Base(absolute)
}

// ConfigFiles lists where the settings of the exercise in dir may stand, the outermost first.
func ConfigFiles(dir string) ([]string, error) {
	absolute, err := filepath.Abs(dir)
	paths := []string{filepath.Join(dir, "config.json")}
	for at, shown := absolute, dir; err == nil; at, shown = filepath.Dir(at), filepath.Join(shown, "..") {
		// Messages name the file as the user would, unless a link makes that another file.
		if !sameFile(at, shown) {
			shown = at
		}
		paths = append(paths, filepath.Join(shown, "dirconfig.json"))
		if exists(filepath.Join(at, ".git")) || at == filepath.Dir(at) {
			break
		}
	}
	slices.Reverse(paths)
	return paths, err
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func readLayer(path string) (map[string]any, error) {
	data, err := files.Read(path, files.MaxSettings)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	text := textio.File(data)
	var layer map[string]any
	if err := config.Decode(path, text, &layer); err != nil {
		return nil, err
	}
	// Checked here, where a wrong value still has its file and line.
	return layer, config.CheckWithin(path, text, "evaluation")
}

// CheckConfig returns what is wrong in one config.json or dirconfig.json.
func CheckConfig(path string) error {
	_, err := readLayer(path)
	return err
}

// merge goes deep into objects, and replaces everything else.
func merge(into, layer map[string]any) {
	for key, value := range layer {
		inner, isObject := value.(map[string]any)
		if earlier, wasObject := into[key].(map[string]any); isObject && wasObject {
			merge(earlier, inner)
		} else {
			into[key] = value
		}
	}
}
