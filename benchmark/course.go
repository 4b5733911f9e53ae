package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"tested/internal/author/exercise"
	engine "tested/internal/judge"
	"tested/internal/text/files"
)

// sample is a real exercise with its model solution, copied to a course of our own.
type sample struct {
	name, dir, language, suite, source string
	options                            map[string]any
}

// timeCourse prints how much sooner than Python TESTed a single judgement and an idle server accept model solutions.
func timeCourse(folders []string, every int, own map[string]any) error {
	if *reference == "" {
		return errors.New("-course needs -reference")
	}
	dir, err := os.MkdirTemp("", "benchmark-")
	if err != nil {
		return err
	}
	defer func() { _ = files.Remove(dir) }()
	samples, err := takeSamples(folders, every, filepath.Join(dir, "course"), own)
	if err != nil {
		return err
	}
	server, err := startServer(dir)
	if err != nil {
		return err
	}
	defer server.stop()
	var theirs, single, served []time.Duration
	for _, s := range samples {
		slow, slowErr := s.time(production{command: *reference, judgeDir: *referenceDir, options: map[string]any{"linter": *linter}})
		alone, aloneErr := s.time(production{command: *judge, options: own, cold: true})
		idle, idleErr := s.timeOn(server)
		if err := errors.Join(slowErr, aloneErr, idleErr); err != nil {
			fmt.Fprintf(os.Stderr, "left out %s: %v\n", s.dir, err)
			continue
		}
		theirs, single, served = append(theirs, slow), append(single, alone), append(served, idle)
	}
	if len(theirs) == 0 {
		return errors.New("no model solution was accepted by all")
	}
	singleGain, servedGain := speedUp(theirs, single), speedUp(theirs, served)
	fmt.Printf("%d exercises; Python TESTed: %.0f ms\n", len(theirs), median(theirs)*1000)
	fmt.Printf("one judgement, cold: %.0f ms, %.1f times faster\n", median(single)*1000, singleGain)
	fmt.Printf("an idle server: %.0f ms, %.1f times faster\n", median(served)*1000, servedGain)
	return nil
}

// speedUp returns the geometric mean of the ratios.
func speedUp(slow, fast []time.Duration) float64 {
	var sum float64
	for i := range slow {
		sum += math.Log(slow[i].Seconds() / fast[i].Seconds())
	}
	return math.Exp(sum / float64(len(slow)))
}

func takeSamples(folders []string, every int, course string, own map[string]any) (samples []sample, err error) {
	all, err := exercise.Find(folders, nil)
	finder, usable := engine.New(engine.Settings{}), 0
	defer finder.Close(context.Background())
	for _, found := range all {
		if found.Err != nil || found.Skip != "" {
			continue
		}
		job, unusable := found.Job(exercise.Choice{}, finder)
		source, unreadable := os.ReadFile(job.Source)
		if unusable != nil || unreadable != nil {
			continue
		}
		if usable++; (usable-1)%every > 0 {
			continue
		}
		s := sample{name: strconv.Itoa(len(samples)), dir: found.Dir, language: job.ProgrammingLanguage, suite: job.TestSuite, source: string(source)}
		evaluation, _ := found.Settings["evaluation"].(map[string]any)
		s.options, _ = evaluation["options"].(map[string]any)
		config, _ := json.Marshal(map[string]any{ // it was decoded from JSON
			"programming_language": s.language, "evaluation": map[string]any{"test_suite": s.suite, "options": s.with(own)},
		})
		into := filepath.Join(course, s.name)
		err = errors.Join(err, files.Write(into, "config.json", string(config)), s.copyTo(into, "evaluation"))
		samples = append(samples, s)
	}
	return samples, err
}

func (s sample) with(options map[string]any) map[string]any {
	all := map[string]any{}
	maps.Copy(all, s.options)
	maps.Copy(all, options)
	return all
}

// copyTo copies the sample's suite, into a folder with this name, and its working directory.
func (s sample) copyTo(dir, resources string) error {
	err := os.CopyFS(filepath.Join(dir, "workdir"), os.DirFS(filepath.Join(s.dir, "workdir")))
	if errors.Is(err, fs.ErrNotExist) {
		err = os.MkdirAll(filepath.Join(dir, "workdir"), 0o755)
	}
	return errors.Join(err, os.CopyFS(filepath.Join(dir, resources), os.DirFS(filepath.Join(s.dir, "evaluation"))))
}

func (s sample) time(c production) (time.Duration, error) {
	var copyErr error
	c.options = s.with(c.options)
	// Dodona starts a judge in a folder beside the submission's, and real checks open "../submission/source".
	took, output, err := timed("cd workdir && exec "+c.command, map[string]string{"submission/source": s.source}, func(dir string) []byte {
		copyErr = s.copyTo(dir, "resources")
		return c.config(dir, s.language, s.suite)
	}, c.environment()...)
	if passed, failed := countTests(output); passed == 0 || failed > 0 {
		err = errors.Join(err, fmt.Errorf("%s passed %d tests and failed %d", c.command, passed, failed))
	}
	return took, errors.Join(copyErr, err)
}

// timeOn leaves out the first submission to each of the server's slots, which prepares the exercise.
func (s sample) timeOn(server *service) (time.Duration, error) {
	var times []time.Duration
	for range 5 {
		started := time.Now()
		if err := server.submit(s.name, s.source, "OK"); err != nil {
			return 0, err
		}
		times = append(times, time.Since(started))
	}
	return time.Duration(median(times[2:]) * float64(time.Second)), nil
}
