package sandbox

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"golang.org/x/sys/unix"
)

func TestFiles(t *testing.T) {
	need(t, featureFiles, featureFilter)
	forEachABI(t, func(t *testing.T, k kernel) {
		root := t.TempDir()
		for _, name := range []string{"outside/f", "read/f", "read/a/sibling", "read/a/hidden/f", "read/a/hidden/open/f", "read/a/secret", "é w/f"} {
			writeFile(t, root+"/"+name, "text")
		}
		for link, target := range map[string]string{"read/a/link": "hidden", "alias": "read/a/secret"} {
			if err := os.Symlink(target, root+"/"+link); err != nil {
				t.Fatal(err)
			}
		}
		policy := Policy{
			Read:   []string{root + "/read", root + "/read/a/hidden/open", root + "/missing", ""},
			Write:  []string{root + "/é w"},
			Hidden: []string{root + "/read/a/hidden", root + "/alias", "/usr/bin/env"},
		}
		refusedTruncation := "EACCES|EROFS"
		if k.landlock < abiTruncate {
			refusedTruncation = "EPERM"
		}
		probes{
			`open("outside/f")`:                              "EACCES|ENOENT",
			`os.listdir("outside")`:                          "EACCES|ENOENT",
			`open("outside/new", "w")`:                       "EACCES|ENOENT",
			`open("read/f")`:                                 "ok",
			`open("read/f", "a")`:                            "EACCES|EROFS",
			`os.remove("read/f")`:                            "EACCES|EROFS",
			`open("read/a/sibling")`:                         "ok",
			`open("read/a/secret")`:                          "EACCES",
			`open("read/a/hidden/f")`:                        "EACCES|ENOENT",
			`open("read/a/link/f")`:                          "EACCES|ENOENT",
			`assert os.listdir("read/a/hidden") == ["open"]`: "EACCES|ok",
			`open("read/a/hidden/open/f")`:                   "ok",
			`open("/usr/bin/env")`:                           "EACCES",
			`open("/etc/passwd"); os.listdir("/etc"); open("/dev/urandom"); open("/dev/null", "w")`: "ok",
			`os.listdir("/dev/shm")`: "EACCES|ok",
			`open("é w/f", "w"); os.mkdir("é w/d"); os.rename("é w/d", "é w/e"); os.mkfifo("é w/p")`: "ok",
			`os.symlink("../outside/f", "é w/s"); open("é w/s")`:                                     "EACCES|ENOENT",
			`os.link("outside/f", "é w/h")`:                                                          "EXDEV|ENOENT",
			`open("/proc/self/root" + os.getcwd() + "/outside/f")`:                                   "EACCES|ENOENT",
			`os.truncate("read/f", 0)`:                                                               refusedTruncation,
			`os.open("read/f", os.O_RDONLY | os.O_TRUNC)`:                                            refusedTruncation,
			`os.setxattr("outside/f", "user.a", b"b")`:                                               "ENOTSUP",
		}.check(t, k, policy, fmt.Sprintf("os.chdir(%q)", root))
	})
}

func TestSystemSecretsGetNoRule(t *testing.T) {
	for _, g := range systemGrants() {
		for _, secret := range []string{"/etc/shadow", "/etc/gshadow", "/etc/ssl/private"} {
			if (g.path == secret || g.holds(secret)) && g.rights != rightsList && unix.Access(secret, unix.R_OK) == nil {
				t.Errorf("the rule for %s opens %s", g.path, secret)
			}
		}
	}
}

func TestPOSIXSemaphoresWork(t *testing.T) {
	wantOutput(t, python(t, "import multiprocessing\nwith multiprocessing.get_context('fork').Pool(2) as p: print(p.map(abs, [-1, -2]))"), "[1, 2]\n")
}

func TestOffLiftsConfinement(t *testing.T) {
	c := shell(t, `cat "$1"`, writeFile(t, t.TempDir()+"/f", "text"))
	c.Policy.Off = true
	wantOutput(t, c, "text")
}

func TestRulesFollowAFolderThatIsMadeAnew(t *testing.T) {
	c := shell(t, `echo text > f; cat f`)
	for range 3 {
		wantOutput(t, c, "text\n")
		if err := os.RemoveAll(c.Dir); err != nil {
			t.Fatal(err)
		}
		writeFile(t, c.Dir+"/other", "")
	}
}

func TestInputIsRefilledForARunningProgram(t *testing.T) {
	input := must(InputFile(nil))
	defer closeFiles(input)
	goOn, signal, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	out, stdout, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	c := shell(t, `while read -u 3; do echo "$(cat)|$(cat /dev/stdin)" > /dev/stderr; done`)
	p := must(Start(c, []*os.File{input, nil, stdout, goOn}))
	defer p.Close()
	defer closeFiles(goOn, signal, out, stdout)
	for _, text := range []string{"a long first text", "short", ""} {
		if err := Refill(input, strings.NewReader(text)); err != nil {
			t.Fatal(err)
		}
		must(signal.WriteString("\n"))
		buffer := make([]byte, 200)
		if got, want := string(buffer[:must(out.Read(buffer))]), text+"|"+text+"\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestDescriptorsAreExactlyThoseGiven(t *testing.T) {
	inherited := must(unix.Open(os.DevNull, unix.O_RDONLY, 0))
	defer closeDescriptors(inherited)
	if unix.CloseRange(1<<30, 1<<30, 0) == nil {
		wantOutput(t, shell(t, `ls /proc/$$/fd; :`), "0\n1\n2\n")
	}
	// So many that their numbers here overlap with their numbers there.
	var files []*os.File
	c := shell(t, `for i in {0..19}; do echo $i >&$i; done`)
	for i := range 20 {
		files = append([]*os.File{must(os.Create(fmt.Sprint(c.Dir, "/", 19-i)))}, files...)
	}
	defer closeFiles(files...)
	p := must(Start(c, files))
	defer p.Close()
	p.Wait()
	for i, file := range files {
		if got := string(must(os.ReadFile(file.Name()))); got != fmt.Sprintln(i) {
			t.Errorf("descriptor %d got %q", i, got)
		}
	}
}
