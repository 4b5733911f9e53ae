package main

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	"tested/internal/text/files"
)

// burst is how many submissions are sent to the server at once.
const burst = 2000

// service is a server of the folder "course".
type service struct {
	process *exec.Cmd
	url     string
}

// submissionOf returns the source with a number, of which every fifth is wrong, and its verdict.
func submissionOf(number int) (source, verdict string) {
	if number%5 == 4 {
		return fmt.Sprintf("def reflect(word):\n    return word + '%d'\n", number), "WA"
	}
	return fmt.Sprintf("def reflect(word):\n    return word  # %d\n", number), "OK"
}

// loadServer prints the server's latency when idle, its throughput beside that of
// "tested batch", and its memory after a tenth of the judgements and after all.
func loadServer(count int) error {
	dir, err := os.MkdirTemp("", "benchmark-")
	if err != nil {
		return err
	}
	defer func() { _ = files.Remove(dir) }()
	config := fmt.Sprintf(`{"programming_language": "python", "evaluation": {"test_suite": "suite.yaml", "options": {"linter": %v}}}`, *linter)
	suite := "- tab: Benchmark\n  testcases:\n"
	for i := range 10 {
		suite += fmt.Sprintf("    - "+workloads[0].row+"\n", i)
	}
	if err := errors.Join(files.Write(dir, "course/reflect/config.json", config), files.Write(dir, "course/reflect/evaluation/suite.yaml", suite)); err != nil {
		return err
	}
	batchRate, err := timeClass(dir, max(count/20, 1))
	if err != nil {
		return err
	}
	s, err := startServer(dir)
	if err != nil {
		return err
	}
	defer s.stop()
	var idle []time.Duration
	for number := range 21 {
		started := time.Now()
		if err := s.judge(number); err != nil {
			return err
		}
		idle = append(idle, time.Since(started))
	}
	fmt.Printf("latency when idle: %.0f ms\ntested batch: %.1f a second\n", median(idle)*1000, batchRate)
	done := 0
	for _, until := range []int{count / 10, count} {
		started, from := time.Now(), done
		for ; done < until; done = min(done+burst, until) {
			if err := s.judgeAtOnce(done, min(done+burst, until)); err != nil {
				return err
			}
		}
		rate := float64(until-from) / time.Since(started).Seconds()
		fmt.Printf("after %d, up to %d at once, all with the right verdict: %.1f a second, %.2f of batch\n", until, min(burst, until-from), rate, rate/batchRate)
		// The memory of a burst's connections is given back only after a while.
		time.Sleep(restingTime)
		fmt.Printf("  memory: %d MB, data: %d MB\n", memoryOf(s.process.Process.Pid)>>20, sizeOf(filepath.Join(dir, "data", "nats"))>>20)
	}
	return nil
}

const restingTime = 20 * time.Second

// timeClass returns how many submissions "tested batch" judges in a second.
func timeClass(dir string, count int) (float64, error) {
	for number := range count {
		source, _ := submissionOf(number)
		if err := files.Write(dir, fmt.Sprintf("class/%d.py", number), source); err != nil {
			return 0, err
		}
	}
	command := exec.Command("sh", "-c", fmt.Sprintf("%s batch -e course/reflect class --lint=%v -o grades.csv", *judge, *linter))
	command.Dir = dir
	started := time.Now()
	if output, err := command.CombinedOutput(); err != nil {
		return 0, fmt.Errorf("tested batch: %w: %s", err, output)
	}
	return float64(count) / time.Since(started).Seconds(), nil
}

func startServer(dir string) (*service, error) {
	s := &service{process: exec.Command(*serverCommand, "--listen", "127.0.0.1:0", "--data", filepath.Join(dir, "data"), filepath.Join(dir, "course"))}
	log, err := s.process.StderrPipe()
	if err := errors.Join(err, s.process.Start()); err != nil {
		return nil, err
	}
	lines := bufio.NewReader(log)
	first, _ := lines.ReadString('\n')
	if s.url = regexp.MustCompile(`http://\S+`).FindString(first); s.url == "" {
		return nil, errors.Join(errors.New(first), s.process.Process.Kill())
	}
	go func() { _, _ = io.Copy(os.Stderr, lines) }()
	return s, nil
}

func (s *service) stop() { _, _ = s.process.Process.Signal(syscall.SIGTERM), s.process.Wait() }

func (s *service) judge(number int) error {
	source, want := submissionOf(number)
	return s.submit("reflect", source, want)
}

func (s *service) submit(exercise, source, want string) error {
	request, _ := json.Marshal(map[string]string{"exercise": exercise, "source": source}) // strings always encode
	response, err := http.Post(s.url+"/v1/judgements?wait=true", "application/json", bytes.NewReader(request))
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer struct{ Result struct{ Verdict string } }
	if err := json.NewDecoder(response.Body).Decode(&answer); err != nil || answer.Result.Verdict != want {
		return errors.Join(err, fmt.Errorf("got %s and the verdict %q, want %s", response.Status, answer.Result.Verdict, want))
	}
	return nil
}

func (s *service) judgeAtOnce(from, until int) error {
	failures := make([]error, until-from)
	var waiting sync.WaitGroup
	for i := range failures {
		waiting.Go(func() { failures[i] = s.judge(from + i) })
	}
	waiting.Wait()
	if failures = slices.DeleteFunc(failures, func(err error) bool { return err == nil }); len(failures) > 0 {
		return fmt.Errorf("%d failed, such as %w", len(failures), failures[0])
	}
	return nil
}

// memoryOf returns the resident bytes of a process and all below it.
func memoryOf(pid int) (bytes int) {
	var size, resident int
	statistics, _ := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	_, _ = fmt.Sscan(string(statistics), &size, &resident)
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			id, _ := strconv.Atoi(child)
			bytes += memoryOf(id)
		}
	}
	return bytes + resident*os.Getpagesize()
}

func sizeOf(dir string) (bytes int64) {
	_ = files.Walk(dir, files.KeepLinks, func(_ string, info os.FileInfo) error {
		bytes += info.Size()
		return nil
	})
	return bytes
}
