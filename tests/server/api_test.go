package server

import (
	"bufio"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestSubmitting(t *testing.T) {
	t.Parallel()
	s := serve(t, newCourse(t))
	s.want(200, "GET", "/healthz", nil)
	s.want(200, "GET", "/v1/languages", nil, `"name":"python"`)
	s.want(200, "GET", "/v1/exercises", nil, `"name":"week 1/double"`, `"languages":["python"]`, `"en":"Double"`)
	s.want(200, "GET", "/v1/exercises/week 1%2Fdouble", nil, `"version"`)

	s.judge(double(right), "OK")
	s.judge(object{"exercise": "week 1/double", "files": object{"Q1 (1).py": right}}, "OK")
	s.judge(object{"exercise": "week 1/double", "files": object{"submission.py": "from twice import double", "twice.py": right}}, "OK")
	// Neither the source nor the result fits in a message.
	s.judge(double(right+"\n#"+strings.Repeat("x", 2<<20)), "OK")
	s.judge(double("def double(n): print('\\x01' * 40000)"), "WA")
	dutch := s.judge(object{"exercise": "week 1/double", "source": "def", "natural_language": "nl"}, "CE")
	s.want(200, "GET", "/v1/judgements/"+dutch.ID, nil, "compileert niet")

	id := s.submit(wrong + " # <script>")
	s.await(id, "done")
	for format, part := range map[string]string{"json": `"verdict": "WA"`, "jsonl": "close-judgement", "junit": "<testsuite", "html": "&lt;script&gt;", "terminal": "double(1)"} {
		s.want(200, "GET", "/v1/judgements/"+id+"?format="+format, nil, part)
	}
	s.want(200, "GET", "/metrics", nil, `tested_judgements_total{language="python",verdict="OK"} 4`, `tested_queue_jobs{language="python"}`)
	s.want(204, "DELETE", "/v1/judgements/"+id, nil)
	s.want(404, "GET", "/v1/judgements/"+id, nil)

	once := s.with("Idempotency-Key", "1")
	if first := once.judge(double(right), "OK"); once.submit(right) != first.ID || s.withKey("other").with("Idempotency-Key", "1").submit(right) == first.ID {
		t.Error("want one judgement for each caller's idempotency key")
	}
	once.want(422, "POST", "/v1/judgements", double(wrong), "another request")

	for part, body := range map[string]object{
		"either":        {"exercise": "week 1/double"},
		"relative path": {"exercise": "week 1/double", "files": object{"../a.py": ""}},
		"file and a":    {"exercise": "week 1/double", "files": object{"a": "", "a/b.py": ""}},
		"want one of":   {"exercise": "week 1/double", "source": "", "language": "cobol"},
		"no worker has": {"exercise": "week 1/double", "source": "", "language": "java"},
		"time_limit":    {"exercise": "week 1/double", "source": "", "time_limit": 99},
	} {
		s.want(422, "POST", "/v1/judgements", body, part)
	}
	s.want(404, "POST", "/v1/judgements", object{"exercise": "week 1/../week 1/double", "source": ""})
	s.want(413, "POST", "/v1/judgements", double(strings.Repeat("x", 4<<20)))
	s.want(400, "POST", "/v1/judgements", []byte("{"), `"detail":"body: unexpected end`)
	s.want(422, "POST", "/v1/judgements?wait=soon", double(right), `"detail":"query.wait: `)
	s.want(404, "GET", "/v2", nil)
	s.want(405, "PATCH", "/v1/judgements", nil, "want POST")
}

func TestTheLanguageFollowsFromTheFiles(t *testing.T) {
	t.Parallel()
	s := serve(t, writeTree(t, newCourse(t), map[string]string{
		"package/problem.yaml": "limits: {time_limit: 10}", "package/data/secret/1.in": "", "package/data/secret/1.ans": "1",
		"in java/config.json": strings.Replace(settings, "python", "java", 1), "in java/evaluation/suite.yaml": suite,
	}))
	s.judge(object{"exercise": "package", "files": object{"NOTES.txt": "", "one.py": "print(1)"}}, "OK")
	s.judge(object{"exercise": "in java", "files": object{"mine.py": right}}, "OK")
	s.want(422, "POST", "/v1/judgements", object{"exercise": "in java", "files": object{"Mine.java": "", "A.py": ""}}, `no worker has the language \"java`)
	s.want(422, "POST", "/v1/judgements", object{"exercise": "package", "source": "print(1)"}, "no usual language")
}

// events reads a stream until a line starts with last.
func (c client) events(id, last string) string {
	c.t.Helper()
	response, err := c.send("GET", "/v1/judgements/"+id+"/events", nil)
	check(c.t, err)
	defer response.Body.Close()
	var text strings.Builder
	for lines := bufio.NewScanner(response.Body); lines.Scan() && (last == "" || !strings.HasPrefix(lines.Text(), last)); {
		text.WriteString(lines.Text() + "\n")
	}
	return text.String()
}

func TestEventsComeAsResultsDoAndCanBeResumed(t *testing.T) {
	t.Parallel()
	s := serve(t, "--jobs", "1", newCourse(t))
	id := s.submit(stuck)
	if before := s.events(id, `data: {"groups":["Open"]`); !strings.HasSuffix(before, "id: 1\nevent: case\n") {
		t.Errorf("got %q, want the first case of a judgement that is still running", before)
	}
	s.want(202, "GET", "/v1/judgements/"+id+"?format=html", nil, "running")
	// Cancelling frees the only slot.
	s.want(204, "DELETE", "/v1/judgements/"+id, nil)
	id = s.submit(slow)
	if live := s.events(id, ""); strings.Count(live, "event: case") != 3 || !strings.Contains(live, "id: 5\nevent: done") {
		t.Errorf("got %s, want three cases and the end", live)
	}
	if rest := s.with("Last-Event-ID", "2").events(id, ""); !strings.HasPrefix(rest, "id: 3\nevent: case") || strings.Count(rest, "event: ") != 2 {
		t.Errorf("got %s, want the third case and the end", rest)
	}
	s.want(404, "GET", "/v1/judgements/none/events", nil)
}

func TestOnlyStaffSeeSecretsAndOthersJudgements(t *testing.T) {
	t.Parallel()
	s := serve(t, newCourse(t))
	staff, platform, other := s.withKey("ada", "--role", "staff"), s.withKey("platform"), s.withKey("other", "--rate", "1")
	id := platform.submit("import time\ndef double(n):\n    time.sleep(0.1)\n    return 0")
	path := "/v1/judgements/" + id
	views := func(c client) []string {
		all := []string{c.events(id, ""), c.events(id, ""), c.want(200, "GET", path, nil).text}
		for _, format := range []string{"json", "jsonl", "terminal", "gradescope", "html", "junit", "metafile"} {
			all = append(all, c.want(200, "GET", path+"?format="+format, nil).text)
		}
		return all
	}
	for _, view := range views(platform) {
		if strings.Contains(view, "31337") || strings.Contains(view, "4242") || strings.Contains(view, "For staff") {
			t.Errorf("a student gets %s", view)
		}
	}
	for _, view := range views(staff)[:5] {
		if !strings.Contains(view, "31337") || !strings.Contains(view, "4242") {
			t.Errorf("staff get only %s", view)
		}
	}
	for _, stranger := range []client{other, s.client} {
		stranger.want(404, "GET", path, nil)
		stranger.want(404, "GET", path+"/events", nil)
		stranger.want(404, "DELETE", path, nil)
	}

	other.submit(right)
	if other.want(429, "POST", "/v1/judgements", double(right)).header.Get("Retry-After") == "" {
		t.Error("a refusal for the key's rate does not say when to come back")
	}
	check(t, exec.Command(binary, "key", "revoke", "platform", "--data", s.data).Run())
	platform.want(401, "GET", path, nil)
	secret := strings.TrimPrefix(staff.headers[0][1], "Bearer ")
	check(t, filepath.WalkDir(s.data, func(file string, entry os.DirEntry, _ error) error {
		if entry != nil && entry.Type().IsRegular() {
			if data, _ := os.ReadFile(file); strings.Contains(string(data), secret) {
				t.Errorf("%s holds a key", file)
			}
		}
		return nil
	}))
}

func TestWithoutAKeyOnlyThisMachinesOwnPagesGetIn(t *testing.T) {
	t.Parallel()
	s := serve(t, "--jobs", "0")
	s.with("Origin", s.url).want(200, "GET", "/v1/exercises", nil)
	s.with("Origin", "https://elsewhere.example").want(403, "GET", "/v1/exercises", nil)
	s.with("Origin", "null").want(403, "GET", "/v1/exercises", nil)
	s.with("Host", "rebound.example").want(403, "GET", "/v1/exercises", nil)
	s.with("X-Forwarded-For", "192.0.2.1").want(401, "GET", "/v1/exercises", nil)
	s.with("Authorization", "Bearer guess").want(401, "GET", "/v1/exercises", nil)
	s.withKey("proxied").with("Host", "judge.example").want(200, "GET", "/v1/exercises", nil)

	serve(t, "--jobs", "0", "--keys-only").want(401, "GET", "/v1/exercises", nil)
	serve(t, "--jobs", "0", "--open").with("Host", "judge.example").want(200, "GET", "/v1/exercises", nil)
}

func TestExercisesChange(t *testing.T) {
	t.Parallel()
	course := newCourse(t)
	s := serve(t, course)
	before := s.judge(double(wrong), "WA")
	writeTree(t, course, map[string]string{
		"week 1/double/evaluation/suite.yaml": "- {tab: T, testcases: [{expression: double(1), return: 0}]}",
		"new/suite.yaml":                      "- {tab: T, testcases: [{stdni: a}]}",
	})
	if after := s.judge(double(wrong), "OK"); after.Version == before.Version || s.await(before.ID, "done").Version != before.Version {
		t.Errorf("got the versions %q and %q, want each judgement to keep its own", before.Version, after.Version)
	}
	staff, broken := s.withKey("ada", "--role", "staff"), object{"exercise": "new", "language": "python", "source": ""}
	staff.want(422, "POST", "/v1/judgements", broken, "suite.yaml:1:")
	if told := s.want(422, "POST", "/v1/judgements", broken).text; strings.Contains(told, "stdni") {
		t.Errorf("a student gets %s", told)
	}

	const path = "/v1/exercises/contest/sum"
	problem := zipped(t, map[string]string{
		"sum/problem.yaml": "name: Sum\n", "sum/data/secret/1.in": "2 3\n", "sum/data/secret/1.ans": "5\n",
		"sum/data/secret/2.in": "-> 1.in", "sum/data/secret/2.ans": "-> 1.ans", "sum/submissions/accepted/a.py": "print(5)", "__MACOSX/sum/._config.json": "",
	})
	s.want(401, "PUT", path, problem)
	s.withKey("platform").want(403, "PUT", path, problem)
	staff.want(201, "PUT", path, problem, `"origin":"upload"`)
	staff.want(200, "PUT", path, problem)
	s.judge(object{"exercise": "contest/sum", "language": "python", "source": "print(sum(map(int, input().split())))"}, "OK")
	s.want(401, "DELETE", path, nil)
	staff.want(204, "DELETE", path, nil)
	staff.want(404, "GET", path, nil)

	staff.want(409, "PUT", "/v1/exercises/week 1/double", problem)
	staff.want(422, "PUT", path, []byte("no zip"), "not a valid zip")
	for part, files := range map[string]map[string]string{
		"suite.yaml:1:":     {"suite.yaml": "- {tab: T, testcases: [{stdni: a}]}"},
		"holds 0 exercises": {"notes.txt": ""},
		"leads out":         {"suite.yaml": suite, "../escaped": ""},
		"leads to nothing":  {"suite.yaml": "-> " + filepath.Join(course, "week 1/double/evaluation/suite.yaml")},
	} {
		staff.want(422, "PUT", path, zipped(t, files), part)
	}
}

func TestAnExerciseCannotLoosenTheServersRules(t *testing.T) {
	t.Parallel()
	course := newCourse(t)
	s := serve(t, "--max-time", "5s", "--max-memory", "128", course)
	port := s.url[strings.LastIndex(s.url, ":")+1:]
	// The script says how many of its attempts got through.
	prying := `import socket
def tries(attempt):
    try: attempt()
    except OSError: return 0
    return 1
print("got", tries(lambda: socket.create_connection(("127.0.0.1", ` + port + `))) + tries(lambda: open(` + "r'" + course + `/dirconfig.json')))
`
	s.withKey("ada", "--role", "staff").want(201, "PUT", "/v1/exercises/loose", zipped(t, map[string]string{
		"config.json": `{"programming_language": "python", "evaluation": {"test_suite": "suite.yaml", "time_limit": 600, "memory_limit": 4e9,
			"network_enabled": true, "options": {"sandbox": "off", "linter": false}, "hooks": [{"time": 20, "run": "python3 hook.py"}]}}`,
		"evaluation/suite.yaml": "- {tab: T, testcases: [{stdin: a, stdout: got 0}]}", "evaluation/hook.py": prying,
	}))
	loose := func(source string) object { return object{"exercise": "loose", "source": source} }
	if r := s.judge(loose(prying), "OK"); !strings.Contains(r.text, `"messages":[{"text":"got 0"}]`) {
		t.Errorf("got %s, want a hook that reaches nothing", r.text)
	}
	s.judge(loose("import time\ntime.sleep(500)"), "TL")
	s.judge(loose("data = b'x' * (300 << 20)\nimport time\ntime.sleep(500)"), "ML")
}

func TestAWeakerSandboxHasToBeAccepted(t *testing.T) {
	t.Parallel()
	command := exec.Command(binary, "--data", t.TempDir(), "--listen", "127.0.0.1:0")
	command.Env = append(os.Environ(), "TESTED_NAMESPACES=off")
	if said, err := command.CombinedOutput(); err == nil || !strings.Contains(string(said), "--weak-sandbox") {
		t.Errorf("got %v: %s", err, said)
	}
}

func TestResultsExpire(t *testing.T) {
	t.Parallel()
	s := serve(t, "--keep", "10s", newCourse(t))
	id := s.judge(double(right), "OK").ID
	eventually(t, "the result to expire", func() bool { return s.do("GET", "/v1/judgements/"+id, nil).status == http.StatusNotFound })
}
