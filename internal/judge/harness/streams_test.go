package harness

import (
	"strings"
	"testing"
	"time"

	"tested/internal/sandbox"
)

func shellRunner(t *testing.T, script string, reused bool) *Runner {
	dir := t.TempDir()
	r := &Runner{Reused: reused, PipedStdin: true, Command: func(int) (sandbox.Command, error) {
		return sandbox.Command{
			Args: []string{"/bin/bash", "-c", script}, Dir: dir, Env: []string{"PATH=/usr/bin:/bin"},
			Policy: sandbox.Policy{Write: []string{dir}}, Limits: roomy,
		}, nil
	}}
	t.Cleanup(r.Close)
	return r
}

var roomy = sandbox.Limits{Wall: time.Minute, Output: 1 << 20, FileSize: 4 << 20}

func runContext(t *testing.T, r *Runner, request Request) Outcome {
	t.Helper()
	if err := r.Prepare(t.Context(), roomy); err != nil {
		t.Fatal(err)
	}
	request.Testcases, request.Limits = 1, roomy
	outcome, err := r.Run(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestReusedRuntimeReadsEachContextFromOnePipe(t *testing.T) {
	r := shellRunner(t, `echo '{"event":"ready"}' >&3
		while read -r index <&4; do
			case $index in
			0) [ -p /dev/stdin ] && read -r first </dev/stdin && read -r second </dev/stdin && echo "$first $second" ;;
			1) echo $(wc -c) ;;
			esac
			echo '{"event":"end"}' >&3
		done`, true)
	for _, c := range []struct {
		index       int
		stdin, want string
	}{
		{0, "a\nb\nleft unread\n", "a b\n"},
		{1, "", "0\n"},
		{0, "c\nd\n" + strings.Repeat("x", 3<<20), "c d\n"},
		{1, strings.Repeat("x", 3<<20), "3145728\n"},
		{1, "ab", "2\n"},
	} {
		if got := runContext(t, r, Request{Index: c.index, Stdin: strings.NewReader(c.stdin)}).Steps[0]; got.Stdout != c.want {
			t.Errorf("for %.20q got %+v, want %q", c.stdin, got, c.want)
		}
	}
}

func TestStreamsAsFiles(t *testing.T) {
	const flood = "head -c 2000000 /dev/zero"
	for name, c := range map[string]struct {
		script, want string
		outputLast   bool
		exceeded     sandbox.Limit
		code         int
	}{
		"both are regular":         {script: "[ -f /dev/stdin ] && [ -f /dev/stdout ] && cat", want: "input"},
		"output can be rewritten":  {script: "printf abc; printf X | dd of=/dev/stdout conv=notrunc", want: "Xbc"},
		"the limit holds":          {script: flood, exceeded: sandbox.OutputLimit},
		"an endless flood ends":    {script: "trap '' XFSZ; while :; do yes; done", outputLast: true, exceeded: sandbox.OutputLimit},
		"the limit can come last":  {script: flood, outputLast: true, exceeded: sandbox.OutputLimit},
		"a crash then comes first": {script: flood + "; exit 3", outputLast: true, code: 3},
	} {
		t.Run(name, func(t *testing.T) {
			var spool strings.Builder
			got := runContext(t, shellRunner(t, c.script, false), Request{Files: true, Stdin: strings.NewReader("input"), Spool: &spool, OutputLast: c.outputLast})
			if got.Exceeded != c.exceeded || c.exceeded == sandbox.None && got.Exit.Code != c.code {
				t.Errorf("got limit %d and %+v, want %d and code %d", got.Exceeded, got.Exit, c.exceeded, c.code)
			}
			if c.want != "" && (spool.String() != c.want || got.Steps[0].Stdout != c.want) {
				t.Errorf("got %q, and %q in the spool, want %q", got.Steps[0].Stdout, spool.String(), c.want)
			}
		})
	}
}
