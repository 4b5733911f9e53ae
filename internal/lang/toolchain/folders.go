package toolchain

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func absolutePaths(list string) []string {
	return slices.DeleteFunc(filepath.SplitList(list), func(path string) bool { return !filepath.IsAbs(path) })
}

// installation returns the folders of the toolchain whose own program, and not a link to it, lies in dir.
func installation(dir string) []string {
	prefix := dir
	if filepath.Base(dir) == "bin" {
		prefix = filepath.Dir(dir)
	}
	if filepath.Base(dir) == "shims" || holdsPrivateFiles(prefix) || !isSystem(prefix) && holdsExercise(prefix, 1) {
		return programsIn(dir)
	}
	return []string{prefix}
}

// isSystem reports whether every program sees a folder anyway.
func isSystem(dir string) bool { return dir == "/usr" || strings.HasPrefix(dir, "/usr/") }

// programsIn returns what the programs in a folder of PATH need. A script may call any of them.
func programsIn(dir string) []string {
	switch prefix := filepath.Dir(dir); filepath.Base(dir) {
	case "shims":
		return []string{prefix}
	case "bin", "sbin":
		paths := []string{dir}
		// A virtual environment is a folder of links, with its packages and a file of settings beside it.
		for _, name := range []string{"lib", "lib64", "libexec", "pyvenv.cfg"} {
			paths = append(paths, filepath.Join(prefix, name))
		}
		return paths
	}
	return librariesIn(dir, nil)
}

// librariesIn returns what a program may read of a folder on a search path. That is all of
// it, unless it is a course: then its programs, its code, and the folders that are only code.
func librariesIn(dir string, extensions []string) (paths []string) {
	if isSystem(dir) || holdsPrivateFiles(dir) || !holdsExercise(dir, courseDepth) {
		return []string{dir}
	}
	isCode := func(entry fs.DirEntry) bool {
		return entry.Type().IsRegular() && slices.Contains(extensions, strings.TrimPrefix(filepath.Ext(entry.Name()), "."))
	}
	entries, _ := os.ReadDir(dir)
	if isExercise(entries) {
		return nil
	}
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		switch info, err := entry.Info(); {
		case err != nil || strings.HasPrefix(entry.Name(), "."):
		case isCode(entry), info.Mode().IsRegular() && info.Mode()&0o111 != 0 && extensions == nil:
			paths = append(paths, path)
		case entry.IsDir() && extensions != nil && !slices.Contains(answerFolders, entry.Name()) && !holdsExercise(path, courseDepth):
			if inside, _ := os.ReadDir(path); slices.ContainsFunc(inside, isCode) || slices.Contains(packageFolders, entry.Name()) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// courseDepth is how far below a folder an exercise is looked for, and mostSearched in how many folders.
const courseDepth, mostSearched = 4, 400

var (
	answerFolders = []string{"evaluation", "solution", "solutions", "submissions"}
	// courseEntries give a course away, as an exercise in it does.
	courseEntries = []string{"dirconfig.json", ".tested-results"}
	// packageFolders are large, and hold only what a package manager has put there.
	packageFolders = []string{"node_modules", "site-packages", "dist-packages"}
)

// isInstalled recognises the folders of installed software by their names. To search them would cost each judgement milliseconds.
func isInstalled(name string) bool {
	isVersion := strings.Count(name, ".") >= 2 && strings.Trim(name, "0123456789.") == ""
	return isVersion || slices.Contains(packageFolders, name) || slices.Contains([]string{"bin", "lib", "libexec", "include", "conda-meta"}, name)
}

func isExercise(entries []fs.DirEntry) bool {
	has := func(names ...string) bool {
		return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return slices.Contains(names, entry.Name()) })
	}
	return has("suite.yaml", "problem.yaml") || has("config.json") && has(answerFolders...)
}

// holdsExercise reports whether an exercise or its results lie in dir, or at most depth folders below it.
func holdsExercise(dir string, depth int) bool {
	level, searched := []string{dir}, 0
	for ; depth >= 0; depth-- {
		var next []string
		for _, folder := range level {
			if searched++; searched > mostSearched || isInstalled(filepath.Base(folder)) {
				continue
			}
			entries, _ := os.ReadDir(folder)
			if isExercise(entries) {
				return true
			}
			for _, entry := range entries {
				if slices.Contains(courseEntries, entry.Name()) {
					return true
				} else if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
					next = append(next, filepath.Join(folder, entry.Name()))
				}
			}
		}
		level = next
	}
	return false
}

// holdsPrivateFiles reports whether dir is too wide to show to a submission:
// the home or temporary folder, one above those, ~/.local or /etc.
func holdsPrivateFiles(dir string) bool {
	home, _ := os.UserHomeDir()
	inside := strings.TrimSuffix(filepath.Clean(dir), "/") + "/"
	return inside == "/etc/" || slices.ContainsFunc([]string{filepath.Join(home, ".local"), os.TempDir(), "/tmp"}, func(private string) bool {
		return strings.HasPrefix(filepath.Clean(private)+"/", inside)
	})
}
