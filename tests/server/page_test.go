package server

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
)

const (
	translated = "- tab: T\n  testcases:\n    - {expression: !natural_language {en: double(1), nl: dubbel(1)}, return: 2}\n"
	drawing    = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><script>document.title = "ran"</script><rect width="40" height="20" fill="teal"/></svg>`
	story      = "Write `double`, not `{{ function('two_times') }}`, which gives $$2 \\cdot n$$.\n\n![A bar](media/bar.svg) ![Logo](media/logo.svg) ![Far](https://far.example/a.png)\n\n" +
		"{: .callout.callout-info}\n> #### Tip\n> <span style=\"color: rgb(1, 2, 3)\">Add</span> <u>it</u>.\n\n```python\nreturn None\n```\n\n" +
		"<style>u { color: rgb(4, 5, 6) } button { display: none }</style>\n<script>document.title = 'ran'</script>\n"
)

// newIllustratedCourse adds a statement to newCourse, and a second exercise.
func newIllustratedCourse(t *testing.T) string {
	return writeTree(t, newCourse(t), map[string]string{
		"media/logo.svg": drawing, "media/.hidden": "x",
		"week 1/double/description/description.en.md.j2":    story,
		"week 1/double/description/description.nl.md":       "Schrijf `double`.",
		"week 1/double/description/boilerplate/boilerplate": "# start here\n",
		"week 1/double/description/media/bar.svg":           drawing,
		"week 1/double/description/media/code.js":           "alert(1)",
		"week 2/other/config.json":                          strings.Replace(settings, "Double", "Café", 1),
		"week 2/other/evaluation/suite.yaml":                suite,
	})
}

// newBrowsedCourse gives the second exercise tests in two languages, and a statement in one.
func newBrowsedCourse(t *testing.T) string {
	return writeTree(t, newIllustratedCourse(t), map[string]string{
		"week 2/other/evaluation/suite.yaml": translated, "week 2/other/description/description.nl.md": "Schrijf `dubbel`.",
	})
}

func TestStatementsAndTheirMedia(t *testing.T) {
	t.Parallel()
	course := newIllustratedCourse(t)
	check(t, os.Symlink("../../evaluation/suite.yaml", filepath.Join(course, "week 1/double/description/media/link")))
	outside := writeTree(t, t.TempDir(), map[string]string{"description.en.md": "private", "media/a.png": "private"})
	check(t, os.Symlink(outside, filepath.Join(course, "week 2/other/description")))
	s := serve(t, course)
	staff := s.withKey("ada", "--role", "staff")

	const media = "/v1/media/week 1/double?file="
	s.want(200, "GET", "/v1/statements/week 1/double", nil, "/v1/media/week%201/double?file=bar.svg", `"boilerplate":"# start here\n"`, `"language":"python"`)
	s.want(200, "GET", "/v1/statements/week 1/double?natural_language=nl-BE", nil, "Schrijf", `"natural_language":"nl"`)
	s.want(422, "GET", "/v1/statements/week 1/double?language=cobol", nil, "python")
	s.want(404, "GET", "/v1/statements/week 1", nil)
	s.want(200, "GET", "/v1/statements/week 2/other", nil, `"html":""`, "tell your teacher")
	staff.want(200, "GET", "/v1/statements/week 2/other", nil, "outside the course")
	writeTree(t, course, map[string]string{"week 1/double/description/description.nl.md.j2": `{{ function("two_times") }}`})
	s.want(200, "GET", "/v1/statements/week 1/double?natural_language=nl", nil, "two_times")
	for file, kind := range map[string]string{"bar.svg": "image/svg+xml", "logo.svg": "image/svg+xml", "code.js": "application/octet-stream"} {
		if got := s.want(200, "GET", media+file, nil).header; got.Get("Content-Type") != kind || !strings.HasSuffix(got.Get("Content-Security-Policy"), "sandbox") {
			t.Errorf("%s: got %v, want %s in a sandbox", file, got, kind)
		}
	}
	for _, file := range []string{"link", "../../evaluation/suite.yaml", "../dirconfig.json", ".hidden", ".", filepath.Join(course, "dirconfig.json")} {
		s.want(404, "GET", media+file, nil)
	}
	s.want(404, "GET", "/v1/media/week 2/other?file=a.png", nil)

	staff.want(201, "PUT", "/v1/exercises/sent", zipped(t, map[string]string{
		"config.json": settings, "evaluation/suite.yaml": suite, "description/description.en.html": "<p>Sent in", "description/media/a.svg": drawing,
	}))
	s.want(200, "GET", "/v1/statements/sent", nil, "Sent in")
	s.want(200, "GET", "/v1/media/sent?file=a.svg", nil, "teal")
	s.want(404, "GET", "/v1/media/sent?file=logo.svg", nil)

	// The HTML is the students' view, also for staff.
	id := staff.judge(double(wrong), "WA").ID
	var shown []string
	for line := range strings.Lines(staff.want(200, "GET", "/v1/judgements/"+id+"/events?html=true", nil, "4242").text + "data: " + staff.want(200, "GET", "/v1/judgements/"+id+"?html=true", nil).text) {
		var event struct{ HTML string }
		if json.Unmarshal([]byte(strings.TrimPrefix(line, "data: ")), &event) == nil && event.HTML != "" {
			shown = append(shown, event.HTML)
		}
	}
	if all := strings.Join(shown, ""); len(shown) != 5 || strings.Count(all, "double(2)") != 3 || strings.Contains(all, "4242") || strings.Contains(all, "31337") {
		t.Errorf("got %q, want three cases and twice the whole, without what is secret or for staff", shown)
	}
}

func TestTheTestsFollowTheStatementsLanguage(t *testing.T) {
	t.Parallel()
	rows := []struct{ name, suite, written, reader, shown, judged, function string }{
		{"both", translated, "en nl", "nl", "nl", "nl", "dubbel"},
		{"neither", translated, "en nl", "es", "nl", "nl", "dubbel"},
		{"english-for-another", translated, "en", "es", "en", "es", "double"},
		{"dutch", translated, "nl", "en", "nl", "nl", "dubbel"},
		{"dutch-for-another", translated, "nl", "es", "nl", "nl", "dubbel"},
		{"english", translated, "en", "nl", "en", "en", "double"},
		{"untranslated", suite, "nl", "en", "nl", "en", "double"},
	}
	tree := map[string]string{}
	for _, row := range rows {
		tree[row.name+"/config.json"], tree[row.name+"/evaluation/suite.yaml"] = settings, row.suite
		for code := range strings.FieldsSeq(row.written) {
			tree[row.name+"/description/description."+code+".md"] = "In " + code
		}
	}
	s := serve(t, writeTree(t, t.TempDir(), tree))
	for _, row := range rows {
		s.want(200, "GET", "/v1/statements/"+row.name+"?natural_language="+row.reader, nil, "In "+row.shown, `"judged_in":"`+row.judged+`"`, "def "+row.function+"(")
	}
}

func skipUnlessRequired(t *testing.T, lacking error) {
	t.Helper()
	if lacking != nil && os.Getenv("TESTED_REQUIRE_TOOLCHAINS") == "" {
		t.Skipf("skipping: %v", lacking)
	}
	check(t, lacking)
}

func needBrowser(t *testing.T) string {
	chromium, err := exec.LookPath("chromium")
	skipUnlessRequired(t, err)
	if err := exec.Command("node", "-e", `require.resolve("playwright-core")`).Run(); err != nil {
		skipUnlessRequired(t, fmt.Errorf("node with playwright-core: %w", err))
	}
	return chromium
}

func bundleFiles(t *testing.T) []string {
	pattern, err := filepath.Abs("../../internal/server/web/static/bundle/*")
	check(t, err)
	found, _ := filepath.Glob(pattern)
	return found
}

func TestThePageWithTheBundle(t *testing.T) {
	t.Parallel()
	chromium := needBrowser(t)
	if len(bundleFiles(t)) == 0 {
		skipUnlessRequired(t, errors.New("the bundle is missing: run go generate ./internal/server/web"))
	}
	browse(t, chromium, serve(t, "--languages", "javascript", newBrowsedCourse(t)), "bundled")
}

func TestThePageWithoutTheBundle(t *testing.T) {
	t.Parallel()
	chromium := needBrowser(t)
	// An overlay hides the bundle from the compiler.
	hidden := map[string]string{}
	for _, file := range bundleFiles(t) {
		hidden[file] = ""
	}
	overlay, err := json.Marshal(object{"Replace": hidden})
	check(t, err)
	dir := writeTree(t, t.TempDir(), map[string]string{"overlay.json": string(overlay)})
	plain := filepath.Join(dir, "tested-server")
	if output, err := exec.Command("go", "build", "-overlay", filepath.Join(dir, "overlay.json"), "-o", plain, "../../cmd/tested-server").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	browse(t, chromium, serveWith(t, plain, newBrowsedCourse(t)), "plain")
}

// browse runs testdata/page.cjs, and does to the server what each line of its output asks.
func browse(t *testing.T, chromium string, s *service, kind string) {
	script := exec.CommandContext(t.Context(), "node", "testdata/page.cjs", chromium, s.url, kind)
	var complaints strings.Builder
	script.Stderr = &complaints
	answers, errIn := script.StdinPipe()
	requests, errOut := script.StdoutPipe()
	check(t, cmp.Or(errIn, errOut, script.Start()))
	usual := slices.Clip(s.arguments)
	restart := func(flags ...string) {
		s.signal(syscall.SIGKILL)
		s.arguments = append(usual, flags...)
		s.start()
	}
	for lines := bufio.NewScanner(requests); lines.Scan(); {
		answer := ""
		switch lines.Text() {
		case "stop":
			s.signal(syscall.SIGKILL)
		case "start":
			restart()
		case "start without its data":
			s.data = t.TempDir()
			usual = slices.Clip(append(usual, "--data", s.data))
			restart()
		case "fill the queue":
			restart("--jobs", "0", "--queue", "1")
			s.do("POST", "/v1/judgements", double(right))
		case "ask for keys":
			restart("--keys-only")
			answer = strings.TrimPrefix(s.withKey("class").headers[0][1], "Bearer ")
		default:
			t.Errorf("the script asks to %s", lines.Text())
		}
		fmt.Fprintln(answers, answer)
	}
	if err := script.Wait(); err != nil {
		t.Fatalf("%v\n%s", err, &complaints)
	}
}
