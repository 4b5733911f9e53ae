package main

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"time"

	"tested/internal/text/files"
)

const examExercises, examContexts = 4, 20

// gradeExam times the whole job for a Moodle download of so many students, and again with every result stored.
func gradeExam(students int) error {
	root, err := os.MkdirTemp("", "exam-")
	if err != nil {
		return err
	}
	defer func() { _ = files.Remove(root) }()
	if err := layOutExam(root, students); err != nil {
		return err
	}
	fmt.Printf("%d students, %d Python exercises of %d contexts\n", students, examExercises, examContexts)
	for _, round := range []string{"first run", "second run"} {
		command := exec.Command("sh", "-c", "exec "+*judge+` batch -e "$0/exam" "$0/moodle.zip" --roster "$0/worksheet.csv" -o "$0/grades.csv"`+
			` --feedback "$0/feedback.zip" --dolos "$0/dolos.zip"`, root)
		started := time.Now()
		if output, err := command.CombinedOutput(); err != nil {
			return fmt.Errorf("%w: %s", err, output)
		}
		took, state := time.Since(started), command.ProcessState
		if err := checkGrades(filepath.Join(root, "grades.csv"), students); err != nil {
			return err
		}
		peak := state.SysUsage().(*syscall.Rusage).Maxrss
		if runtime.GOOS == "linux" {
			peak <<= 10
		}
		fmt.Printf("%s: %.1f s, %.1f s of CPU time, %d MB in the largest process\n", round, took.Seconds(), (state.UserTime() + state.SystemTime()).Seconds(), peak>>20)
	}
	return nil
}

// slips is how many contexts of an exercise a student gets wrong. Two answers in three are right.
func slips(student, exercise int) int {
	if (student+exercise)%3 != 0 {
		return 0
	}
	return 1 + student%examContexts
}

func layOutExam(root string, students int) error {
	texts := map[string]string{"exam/dirconfig.json": `{"programming_language": "python"}`}
	for q := 1; q <= examExercises; q++ {
		suite := "- tab: Calls\n  testcases:\n"
		for x := range examContexts {
			suite += fmt.Sprintf("    - {expression: 'add_%d(%d)', return: %d}\n", q, x, x+q)
		}
		texts[fmt.Sprintf("exam/q%d/evaluation/suite.yaml", q)] = suite
	}
	var download bytes.Buffer
	var worksheet strings.Builder
	archive := zip.NewWriter(&download)
	worksheet.WriteString("Identifier,Full name,Grade,Maximum grade\n")
	for s := 1; s <= students; s++ {
		fmt.Fprintf(&worksheet, "Participant %d,Student %[1]d,,%d\n", s, examExercises*examContexts)
		for q := 1; q <= examExercises; q++ {
			file, err := archive.Create(fmt.Sprintf("Student %d_%[1]d_assignsubmission_file/q%d.py", s, q))
			if err != nil {
				return err
			}
			// The comment makes every answer differ from the others.
			if _, err := fmt.Fprintf(file, "# Student %d\ndef add_%d(x):\n    return x + %[2]d if x >= %d else 0\n", s, q, slips(s, q)); err != nil {
				return err
			}
		}
	}
	err := archive.Close()
	texts["moodle.zip"], texts["worksheet.csv"] = download.String(), worksheet.String()
	for name, text := range texts {
		err = errors.Join(err, files.Write(root, name, text))
	}
	return err
}

func checkGrades(path string, students int) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	rows, err := csv.NewReader(bytes.NewReader(data)).ReadAll()
	if err != nil || len(rows) != students+1 {
		return errors.Join(err, fmt.Errorf("got %d rows for %d students", len(rows)-1, students))
	}
	for s := 1; s <= students; s++ {
		want := 0
		for q := 1; q <= examExercises; q++ {
			want += examContexts - slips(s, q)
		}
		if got := rows[s][2]; got != fmt.Sprint(want) {
			return fmt.Errorf("student %d got %q, want %d", s, got, want)
		}
	}
	return nil
}
