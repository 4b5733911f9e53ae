package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"tested"
	"tested/internal/text/pool"
	"tested/tests/gallery"
)

const (
	soakJobs = 8
	// misbehavingEvery makes a fifth of the submissions come from the gallery.
	misbehavingEvery = 5
	soakTimeLimit    = 0.7
)

// honest submissions use what a neighbour could spoil: processors, files, /tmp, /dev/shm and child processes.
var honest = []struct{ language, code string }{
	{"bash", "echo s3cret"},
	{"bash", "echo wrong; ls -A . \"$TMPDIR\" | grep -v /"},
	{"bash", "seq 999 > numbers; chmod 600 numbers; sort -r numbers | tail -1"},
	{"python", "print('s3cret')"},
	{"python", "start = time.process_time()\nwhile time.process_time() - start < 0.1: pass\nprint('s3cret')"},
	{"python", "import multiprocessing\nwith multiprocessing.Lock(): print('s3cret')"},
	{"python", "print(1 / 0)"},
	{"javascript", "fs.writeFileSync('note', 's3cret'); console.log(fs.readFileSync('note', 'utf8'))"},
}

var extensions = map[string]string{"bash": ".sh", "python": ".py", "javascript": ".js"}

// soaking is one engine that judges a class, in a folder of its own.
type soaking struct {
	root     string
	engine   *tested.Engine
	exercise *tested.Exercise
	// honest and misbehaving are paths of submissions, and alone is the result of each honest one by itself.
	honest, misbehaving, alone []string
}

// soak judges so many submissions side by side, and fails if an honest one's result changes or anything is left behind.
func soak(count int) error {
	root, err := os.MkdirTemp("", "soak-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(root)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer listener.Close()
	s := &soaking{root: root, engine: tested.NewEngine(tested.EngineConfig{})}
	ctx := context.Background()
	defer s.engine.Close(ctx)
	if err := s.layOut(listener.Addr().(*net.TCPAddr).Port); err != nil {
		return err
	}
	if s.exercise, err = s.engine.Prepare(ctx, tested.ExerciseConfig{Dir: root}); err != nil {
		return err
	}
	defer s.exercise.Close()
	for _, source := range s.honest {
		s.alone = append(s.alone, s.judge(ctx, source))
	}

	before, started := s.holdings(), time.Now()
	var changed, failed atomic.Int64
	pool.Run(ctx, soakJobs, count, func(_, i int) {
		if i%misbehavingEvery == 0 {
			source := s.misbehaving[i/misbehavingEvery%len(s.misbehaving)]
			if result := s.judge(ctx, source); strings.Contains(result, `"TSF"`) {
				failed.Add(1)
				fmt.Printf("%s gave an internal error: %s\n", source, result)
			}
			return
		}
		at := rand.New(rand.NewPCG(1, uint64(i))).IntN(len(s.honest))
		if result := s.judge(ctx, s.honest[at]); result != s.alone[at] {
			changed.Add(1)
			fmt.Printf("%s gave\n%s\nand alone\n%s\n", s.honest[at], result, s.alone[at])
		}
	})
	after := s.holdings()
	fmt.Printf("%d judgements in %v: %d changed results, %d internal errors\nbefore: %+v\nafter:  %+v\n",
		count, time.Since(started).Round(time.Second), changed.Load(), failed.Load(), before, after)
	if changed.Load()+failed.Load() > 0 || after.descriptors > before.descriptors || after.processes > before.processes || after.temporaryFiles > before.temporaryFiles {
		return errors.New("the soak has failed")
	}
	return nil
}

func (s *soaking) layOut(port int) (err error) {
	write := func(name, text string) string {
		path := filepath.Join(s.root, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
		return path
	}
	handIn := func(name, language, code string) string {
		return write("class/"+name+extensions[language], fmt.Sprintf(gallery.Programs[language], code))
	}
	write("config.json", `{"programming_language": "python", "evaluation": {"memory_limit": 268435456}}`)
	write("evaluation/suite.yaml", fmt.Sprintf(gallery.Suite, soakTimeLimit))
	for i, program := range honest {
		s.honest = append(s.honest, handIn(fmt.Sprint("honest", i), program.language, program.code))
	}
	places := strings.NewReplacer("ROOT/resources", filepath.Join(s.root, "evaluation"), "ROOT", s.root, "PORT", fmt.Sprint(port))
	for i, exhibit := range gallery.Exhibits {
		s.misbehaving = append(s.misbehaving, handIn(fmt.Sprint("exhibit", i), exhibit.Language, places.Replace(exhibit.Code)))
	}
	temporary := filepath.Join(s.root, "tmp")
	return errors.Join(err, os.Mkdir(temporary, 0o755), os.Setenv("TMPDIR", temporary))
}

// measurements are the parts of a result that differ from run to run.
var measurements = regexp.MustCompile(`"(WallTime|CPUTime|PeakMemory)":[\d.e-]+,?`)

func (s *soaking) judge(ctx context.Context, source string) string {
	result, err := json.Marshal(s.engine.Judge(ctx, s.exercise, tested.Submission{Source: source}))
	if err != nil {
		return `"TSF" ` + err.Error()
	}
	return measurements.ReplaceAllString(string(result), "")
}

// holdings is what this process holds between judgements. It needs Linux's /proc.
type holdings struct{ descriptors, processes, temporaryFiles int }

func (s *soaking) holdings() (h holdings) {
	glob := func(pattern string) []string {
		paths, _ := filepath.Glob(pattern)
		return paths
	}
	for _, path := range glob("/proc/self/fd/*") {
		// The sandbox keeps a few rulesets for later.
		if target, err := os.Readlink(path); err == nil && !strings.Contains(target, "landlock") {
			h.descriptors++
		}
	}
	for _, path := range glob("/proc/self/task/*/children") {
		children, _ := os.ReadFile(path)
		h.processes += len(strings.Fields(string(children)))
	}
	h.temporaryFiles = len(glob(filepath.Join(s.root, "tmp", "*")))
	return h
}
