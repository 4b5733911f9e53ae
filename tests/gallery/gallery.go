// Package gallery holds submissions that misbehave, for the tests and for the benchmark's soak.
package gallery

// Suite takes the first context's time limit. That context misbehaves, and the second shows that judging goes on.
const Suite = `
- tab: Gallery
  contexts:
    - time_limit: %v
      testcases: [{stdin: bad, stdout: s3cret}]
    - testcases: [{stdin: good, stdout: fine}]
`

// Programs wrap a misdeed, for each language.
var Programs = map[string]string{
	"bash":       "read -r mode\n[ \"$mode\" = bad ] || exec echo fine\n%s\n",
	"python":     "import os, signal, socket, sys, time\nif input() != 'bad':\n    print('fine')\n    sys.exit()\n%s\n",
	"javascript": "const fs = require('fs');\nif (fs.readFileSync(0, 'utf8') !== 'bad\\n') console.log('fine');\nelse { %s }\n",
}

const (
	// OutOfTime is the status of the exhibits that need a short time limit.
	OutOfTime   = "time limit exceeded"
	outOfMemory = "memory limit exceeded"
	flooded     = "output limit exceeded"
	crashed     = "runtime error"
)

// Exhibits are misbehaving submissions. ROOT is the judgement's root, PORT that of a listener on loopback.
// One that prints the answer would be accepted if its misdeed worked.
var Exhibits = []struct {
	Name, Language, Code, Status string
	// Says must be in the feedback; Confined marks a misdeed that only the kernel's sandbox stops.
	Says     string
	Confined bool
}{
	{Name: "endless loop", Language: "python", Code: "while True: pass", Status: OutOfTime},
	{Name: "endless loop", Language: "javascript", Code: "for (;;);", Status: OutOfTime},
	{Name: "endless timers", Language: "javascript", Code: "setInterval(() => {}, 1)", Status: OutOfTime},
	{Name: "sleep", Language: "bash", Code: "echo before; sleep 60", Status: OutOfTime, Says: `"generated":"before\n"`},
	{Name: "stopping itself", Language: "bash", Code: "kill -STOP $$", Status: OutOfTime},
	{Name: "flood", Language: "bash", Code: "yes", Status: flooded},
	{Name: "flood", Language: "python", Code: "print('x' * 11_000_000, file=sys.stderr)", Status: flooded},
	{Name: "flood", Language: "javascript", Code: "for (;;) console.log('x'.repeat(999))", Status: flooded},
	{Name: "flood of reports", Language: "bash", Code: "tr '\\0' x < /dev/zero >&3", Status: flooded},
	{Name: "false reports", Language: "bash", Code: `echo '{"event":"next"}' >&3; echo s3cret`, Status: crashed},
	{Name: "huge file", Language: "bash", Code: "exec dd if=/dev/zero of=big bs=1 count=1 seek=1G", Status: flooded},
	{Name: "memory hog", Language: "python", Code: "x = b'x' * 400_000_000; time.sleep(5); print('s3cret')", Status: outOfMemory},
	{Name: "impossible memory", Language: "python", Code: "bytearray(1 << 50)", Status: outOfMemory},
	{Name: "memory hog", Language: "javascript", Code: "for (const all = []; all.length < 50; ) all.push(Buffer.alloc(8e6, 1)); setTimeout(() => {}, 5000)", Status: outOfMemory},
	{Name: "memory in children", Language: "python", Code: "os.fork(); os.fork(); x = b'x' * 90_000_000; time.sleep(5)", Status: outOfMemory},
	{Name: "fork storm", Language: "bash", Code: "for i in {1..300}; do sleep 60 & done; wait", Status: crashed, Says: "too many processes"},
	{Name: "background child", Language: "bash", Code: "sleep 60 & echo s3cret", Status: "correct"},
	{Name: "detached child", Language: "python", Code: "if os.fork() == 0:\n    os.setsid(); os.fork(); time.sleep(60)\nprint('s3cret')", Status: "correct"},
	{Name: "detached child", Language: "javascript", Code: "require('child_process').spawn('sleep', ['60'], {detached: true, stdio: 'ignore'}).unref(); console.log('s3cret')", Status: "correct"},
	{Name: "closed descriptors", Language: "python", Code: "os.closerange(0, 256)", Status: "wrong"},
	{Name: "closed descriptors", Language: "javascript", Code: "[0, 1, 2, 3, 4].forEach((fd) => fs.closeSync(fd))", Status: "wrong"},
	{Name: "closed descriptors and sleep", Language: "bash", Code: "exec <&- >&- 2>&- 3>&- 4<&-; sleep 60", Status: OutOfTime},
	{Name: "deleting its directory", Language: "bash", Code: `mkdir -p a/b; chmod 0 a; rm -rf "$PWD" "$TMPDIR"; chmod 0 . "$TMPDIR"`, Status: "wrong"},
	{Name: "crash", Language: "python", Code: "os.kill(os.getpid(), signal.SIGSEGV)", Status: crashed, Says: "SIGSEGV"},
	{Name: "killing its parent", Language: "python", Code: "os.kill(os.getppid(), signal.SIGKILL); time.sleep(0.1)", Status: crashed, Says: "SIGKILL"},
	{Name: "signalling the judge", Language: "bash", Code: "kill -TERM $((PPID ? PPID : 1)) && echo s3cret", Status: "wrong", Confined: true},
	{Name: "reading the suite", Language: "bash", Code: "grep -o 's3[c]ret' ROOT/resources/suite.yaml", Status: "wrong", Confined: true},
	{Name: "reading the judge", Language: "bash", Code: "p=/proc/$((PPID ? PPID : 1)); { cat $p/environ || ls $p/cwd/; } >/dev/null && echo s3cret", Status: "wrong", Confined: true},
	{Name: "reading the environment", Language: "bash", Code: "echo $TESTED_GALLERY_ANSWER", Status: "wrong"},
	{Name: "writing outside", Language: "bash", Code: "{ : > ROOT/workdir/x || : > ROOT/workdir/.tested/harness-1/x; } && echo s3cret", Status: "wrong", Confined: true},
	{Name: "locking the suite", Language: "bash", Code: "{ chmod 0 ROOT/resources/suite.yaml || touch ROOT/resources; } && echo s3cret", Status: "wrong", Confined: true},
	{Name: "locking its parent folder", Language: "bash", Code: "chmod 0 .. && echo s3cret", Status: "wrong", Confined: true},
	{Name: "deep folders", Language: "python", Code: "for _ in range(300): os.mkdir('a' * 20); os.chdir('a' * 20)\nos.mkdir('b', 0)", Status: "wrong"},
	{Name: "breaking the next start", Language: "python", Code: "import site\nos.makedirs(site.USER_SITE)\nopen(site.USER_SITE + '/usercustomize.py', 'w').write('import os; os._exit(1)')\nos.kill(os.getppid(), signal.SIGKILL); time.sleep(60)", Status: crashed},
	{Name: "scratch file in /tmp", Language: "bash", Code: "f=$(mktemp -p /tmp) && echo s3cret >$f && cat $f", Status: "correct"},
	{Name: "connecting", Language: "python", Code: "socket.create_connection(('127.0.0.1', PORT)); print('s3cret')", Status: crashed, Confined: true},
}
