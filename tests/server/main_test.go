// Package server tries tested-server from the outside, as real processes on loopback.
package server

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"
)

var binary string

func TestMain(m *testing.M) {
	if settings := os.Getenv(nodeVariable); settings != "" {
		runNode(settings)
	}
	dir, err := os.MkdirTemp("", "tested-server-tests-")
	if err != nil {
		panic(err)
	}
	binary = filepath.Join(dir, "tested-server")
	code := 1
	if output, err := exec.Command("go", "build", "-o", binary, "../../cmd/tested-server").CombinedOutput(); err != nil {
		fmt.Fprintf(os.Stderr, "building the server: %v\n%s", err, output)
	} else if os.Setenv("TESTED_CACHE", filepath.Join(dir, "cache")) == nil {
		code = m.Run()
	}
	_ = os.RemoveAll(dir)
	os.Exit(code)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// eventually waits for something that has to happen.
func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for last := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(last) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

const (
	right, wrong = "def double(n): return 2 * n", "def double(n): return 0"
	// stuck passes the first context, and never ends in the second.
	stuck = "import time\ndef double(n):\n    if n > 1: time.sleep(500)\n    return 2 * n"
	slow  = "import time\ndef double(n):\n    time.sleep(0.3)\n    return 2 * n"

	settings = `{"programming_language": "python", "description": {"names": {"en": "Double"}}, "evaluation": {"test_suite": "suite.yaml", "time_limit": 600}}`
	suite    = `- tab: Open
  testcases:
    - {expression: double(1), return: 2}
    - {expression: double(2), return: 4}
- tab: Secret
  secret: true
  testcases:
    - {expression: double(31337), return: 62674}
- tab: For staff
  permission: staff
  testcases:
    - {expression: double(4242), return: 8484}
`
)

func writeTree(t *testing.T, dir string, files map[string]string) string {
	t.Helper()
	for name, text := range files {
		check(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		check(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	return dir
}

// newCourse has the exercise week 1/double, which inherits a setting.
func newCourse(t *testing.T) string {
	return writeTree(t, t.TempDir(), map[string]string{
		".git/HEAD": "", "dirconfig.json": `{"evaluation": {"options": {"linter": false}}}`,
		"week 1/double/config.json": settings, "week 1/double/evaluation/suite.yaml": suite,
	})
}

func zipped(t *testing.T, files map[string]string) []byte {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for name, text := range files {
		header := &zip.FileHeader{Name: name}
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			header.SetMode(os.ModeSymlink | 0o777)
			text = target
		}
		entry, err := archive.CreateHeader(header)
		check(t, err)
		_, err = entry.Write([]byte(text))
		check(t, err)
	}
	check(t, archive.Close())
	return data.Bytes()
}

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

// process is one that the test has started, and ends.
type process struct {
	*exec.Cmd
	ended chan struct{}

	mu  sync.Mutex
	log strings.Builder
}

func (p *process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.log.Write(data)
}

func (p *process) said() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.log.String()
}

// launch starts a command, and waits until it says that it is ready.
func launch(t *testing.T, command *exec.Cmd, ready string) *process {
	t.Helper()
	p := &process{Cmd: command, ended: make(chan struct{})}
	p.Stderr, p.WaitDelay = p, 20*time.Second
	check(t, p.Start())
	go func() {
		defer close(p.ended)
		_ = p.Wait()
	}()
	t.Cleanup(func() {
		if p.signal(syscall.SIGKILL); t.Failed() {
			t.Logf("%v said:\n%s", p.Args[1:], p.said())
		}
	})
	eventually(t, ready, func() bool {
		select {
		case <-p.ended:
			t.Fatalf("it ended: %s", p.said())
		default:
		}
		return strings.Contains(p.said(), ready)
	})
	return p
}

// signal returns when the process has ended.
func (p *process) signal(s syscall.Signal) {
	_ = p.Process.Signal(s)
	<-p.ended
}

// children returns the ids of a process's judging processes.
func (p *process) children() (ids []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", p.Process.Pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for field := range strings.FieldsSeq(string(text)) {
			id, _ := strconv.Atoi(field)
			ids = append(ids, id)
		}
	}
	return ids
}

// service is a server, with a client of it.
type service struct {
	*process
	client
	program, data string
	arguments     []string
}

// judging are the flags of whatever judges. The machine's sandbox has tests of its own.
var judging = []string{"--weak-sandbox", "--languages", "python"}

func serve(t *testing.T, arguments ...string) *service {
	t.Helper()
	return serveWith(t, binary, arguments...)
}

func serveWith(t *testing.T, program string, arguments ...string) *service {
	t.Helper()
	address := freeAddress(t)
	s := &service{program: program, client: client{t: t, url: "http://" + address}, data: t.TempDir()}
	s.arguments = append(append([]string{"--listen", address, "--data", s.data}, judging...), arguments...)
	s.start()
	return s
}

func (s *service) start() {
	s.process = launch(s.t, exec.Command(s.program, s.arguments...), "listening")
}

// withKey makes a key while the server runs.
func (s *service) withKey(name string, flags ...string) client {
	secret, err := exec.Command(binary, append([]string{"key", "add", name, "--data", s.data}, flags...)...).Output()
	check(s.t, err)
	return s.with("Authorization", "Bearer "+strings.TrimSpace(string(secret)))
}

type client struct {
	t       *testing.T
	url     string
	headers [][2]string
}

func (c client) with(name, value string) client {
	c.headers = append(c.headers[:len(c.headers):len(c.headers)], [2]string{name, value})
	return c
}

type reply struct {
	status int
	header http.Header
	text   string

	ID, State string
	Version   string `json:"exercise_version"`
	Result    struct{ Verdict string }
}

func (c client) send(method, path string, body any) (*http.Response, error) {
	data, isRaw := body.([]byte)
	if !isRaw && body != nil {
		data, _ = json.Marshal(body)
	}
	request, err := http.NewRequestWithContext(c.t.Context(), method, c.url+strings.ReplaceAll(path, " ", "%20"), bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	for _, header := range c.headers {
		if request.Header.Set(header[0], header[1]); header[0] == "Host" {
			request.Host = header[1]
		}
	}
	return http.DefaultClient.Do(request)
}

func (c client) do(method, path string, body any) reply {
	c.t.Helper()
	response, err := c.send(method, path, body)
	check(c.t, err)
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	check(c.t, err)
	r := reply{status: response.StatusCode, header: response.Header, text: string(data)}
	_ = json.Unmarshal(data, &r) // a report need not be JSON
	return r
}

// want makes a request that must get a status, and an answer that holds each of the parts.
func (c client) want(status int, method, path string, body any, parts ...string) reply {
	c.t.Helper()
	r := c.do(method, path, body)
	if r.status != status || status >= 400 && r.header.Get("Content-Type") != "application/problem+json" {
		c.t.Fatalf("%s %s: got %d, %s: %.2000s; want %d", method, path, r.status, r.header.Get("Content-Type"), r.text, status)
	}
	for _, part := range parts {
		if !strings.Contains(r.text, part) {
			c.t.Errorf("%s %s: got %.2000s, want %s in it", method, path, r.text, part)
		}
	}
	return r
}

type object = map[string]any

func double(source string) object { return object{"exercise": "week 1/double", "source": source} }

func (c client) submit(source string) string {
	c.t.Helper()
	return c.want(http.StatusAccepted, "POST", "/v1/judgements", double(source)).ID
}

func (c client) judge(body object, verdict string) reply {
	c.t.Helper()
	r := c.want(http.StatusOK, "POST", "/v1/judgements?wait=true", body)
	if r.Result.Verdict != verdict {
		c.t.Fatalf("got %.3000s, want %s", r.text, verdict)
	}
	return r
}

func (c client) await(id, state string) (r reply) {
	c.t.Helper()
	eventually(c.t, "a judgement to be "+state, func() bool {
		if r = c.do("GET", "/v1/judgements/"+id, nil); r.status == http.StatusNotFound {
			c.t.Fatalf("the judgement %s is lost", id)
		}
		return r.State == state
	})
	return r
}
