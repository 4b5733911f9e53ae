package tests

import (
	"bytes"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"tested/internal/sandbox"
	"tested/tests/gallery"
)

const nobody = 65534

// way is one in which the judge can find itself started.
type way struct {
	namespaces   string
	unprivileged bool
}

func ways() []way {
	all := []way{{"on", false}, {"off", false}}
	if os.Geteuid() == 0 {
		all = append(all, way{"on", true}, way{"off", true})
	}
	return all
}

func TestGallery(t *testing.T) {
	port := listenOnLoopback(t)
	for _, exhibit := range gallery.Exhibits {
		for _, way := range ways() {
			t.Run(fmt.Sprintf("%s/%s/%+v", exhibit.Language, exhibit.Name, way), func(t *testing.T) {
				t.Parallel()
				need(t, exhibit.Language)
				if exhibit.Confined {
					needSandbox(t)
				}
				limit := 30.0
				if exhibit.Status == gallery.OutOfTime {
					limit = 0.7
				}
				root := newLayout(t)
				code := strings.NewReplacer("ROOT", string(root), "PORT", port).Replace(exhibit.Code)
				check(t, root.write(map[string]string{
					"resources/suite.yaml": fmt.Sprintf(gallery.Suite, limit),
					"submission/source":    fmt.Sprintf(gallery.Programs[exhibit.Language], code),
				}))
				command, err := root.command(exhibit.Language, map[string]any{"memory_limit": 256 << 20})
				check(t, err)
				command.Env = append(os.Environ(), "TESTED_GALLERY_ANSWER=s3cret", "TESTED_NAMESPACES="+way.namespaces)
				if way.unprivileged {
					handOver(t, root, command)
				}
				result, err := finish(command)
				check(t, err)
				marks := map[bool]string{true: "++", false: "-+"}[exhibit.Status == "correct"]
				if result.status != exhibit.Status || result.marks != marks || !strings.Contains(result.stream, exhibit.Says) || len(result.stream) > 100_000 {
					t.Errorf("got %q %s, want %q %s with %q:\n%.3000s", result.status, result.marks, exhibit.Status, marks, exhibit.Says, result.stream)
				}
				wantNoProcessIn(t, root)
			})
		}
	}
}

func TestNetworkCanBeEnabled(t *testing.T) {
	need(t, "python")
	root := newLayout(t)
	code := "socket.create_connection(('127.0.0.1', " + listenOnLoopback(t) + ")); print('s3cret')"
	check(t, root.write(map[string]string{
		"resources/suite.yaml": fmt.Sprintf(gallery.Suite, 30), "submission/source": fmt.Sprintf(gallery.Programs["python"], code),
	}))
	result, err := root.judge("python", map[string]any{"network_enabled": true})
	if err != nil || result.status != "correct" {
		t.Errorf("got %v:\n%s", err, result.stream)
	}
}

func listenOnLoopback(t *testing.T) (port string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

func needSandbox(t *testing.T) {
	for _, feature := range sandbox.Features() {
		if !feature.Available {
			skipConfinement(t, "this kernel lacks "+feature.Name)
		}
	}
}

// skipConfinement is a failure in CI, where a sandbox that is never tried would go unnoticed.
func skipConfinement(t *testing.T, why string) {
	if toolchainsRequired() {
		t.Fatal(why)
	}
	t.Skip("skipping, as " + why)
}

// handOver makes the judge run as a user without privileges or a home.
func handOver(t *testing.T, root layout, command *exec.Cmd) {
	check(t, filepath.WalkDir(string(root), func(path string, _ fs.DirEntry, _ error) error { return os.Lchown(path, nobody, nobody) }))
	command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	command.Env = append(command.Env, "HOME=/nonexistent")
}

// wantNoProcessIn recognises a submission's processes by their temporary folder.
func wantNoProcessIn(t *testing.T, root layout) {
	environments, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, path := range environments {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte("TMPDIR="+root.path("workdir"))) {
			t.Errorf("%s is still running", filepath.Dir(path))
		}
	}
}
