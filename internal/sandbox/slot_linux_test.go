package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func needNamespaces(t *testing.T) {
	t.Helper()
	if os.Getenv(namespacesVariable) == "off" {
		t.Skip("this run is for plain slots")
	}
	if err := Namespaces(); err != nil {
		skip(t, "no namespaces: %v", err)
	}
}

func TestMetadataOutsideStays(t *testing.T) {
	need(t, featureFiles, featureMetadata)
	root := t.TempDir()
	shown, unseen := writeFile(t, root+"/read/f", "text"), writeFile(t, root+"/outside/f", "text")
	before := must(os.Stat(shown))
	forEachABI(t, func(t *testing.T, k kernel) {
		probes{
			`os.chmod(shown, 0)`:                                             "EPERM|EROFS",
			`os.chmod(unseen, 0)`:                                            "EPERM|ENOENT",
			`os.chmod(os.open(shown, os.O_RDONLY), 0)`:                       "EPERM|EROFS",
			`os.chmod(f"/proc/self/fd/{os.open(shown, os.O_PATH)}", 0)`:      "EPERM|EROFS",
			`os.symlink(shown, "link"); os.chmod("link", 0)`:                 "EPERM|EROFS",
			`os.chmod("..", 0)`:                                              "EPERM|EROFS",
			`os.utime(shown, (1, 1))`:                                        "EPERM|EROFS",
			`os.utime(os.open(shown, os.O_RDONLY))`:                          "EPERM|EROFS",
			`os.chown(shown, -1, -1)`:                                        "EPERM|EROFS",
			`fcntl.ioctl(os.open(shown, os.O_RDONLY), 0x40086602, bytes(8))`: "EPERM",
			`open("a", "w"); os.chmod("a", 0o741); assert os.stat("a").st_mode & 0o777 == 0o741`:                 "ok",
			`f = os.open("b", os.O_CREAT); os.chmod(f, 0o604); assert os.stat("b").st_mode & 0o777 == 0o604`:     "ok",
			`open("c", "w"); os.utime("c", ns=(5, 7)); assert os.stat("c").st_mtime_ns == 7`:                     "ok",
			`os.symlink(shown, "d"); os.utime("d", (3, 4), follow_symlinks=False); assert os.lstat("d")[8] == 4`: "ok",
			`open("e", "w"); os.chown("e", os.getuid(), os.getgid())`:                                            "ok",
			`open("g", "w"); os.chown("g", 4321, -1)`:                                                            "EPERM|" + map[bool]string{true: "EPERM", false: "EINVAL"}[os.Geteuid() == 0],
			`os.chmod("missing", 0)`: "ENOENT",
		}.check(t, k, Policy{Read: []string{root + "/read"}}, fmt.Sprintf("shown, unseen = %q, %q", shown, unseen))
	})
	if after := must(os.Stat(shown)); after.Mode() != before.Mode() || !after.ModTime().Equal(before.ModTime()) {
		t.Errorf("got %v at %v, want %v at %v", after.Mode(), after.ModTime(), before.Mode(), before.ModTime())
	}
}

// anothersFile makes a file in a shared folder, as another program on the machine would.
func anothersFile(t *testing.T, folder string) string {
	file := must(os.CreateTemp(folder, "tested-test-"))
	t.Cleanup(func() { _ = os.Remove(file.Name()) })
	must(file.WriteString("theirs"))
	closeFiles(file)
	return file.Name()
}

func TestTemporaryFoldersHoldOnlyTheSlotsOwn(t *testing.T) {
	need(t, featureFiles, featureMetadata)
	for _, folder := range temporaryFolders {
		theirs := anothersFile(t, folder)
		c := python(t, probeScript, fmt.Sprintf("import shutil, tempfile; folder, theirs, own = %q, %q, %q", folder, theirs, theirs+"-own-"))
		probes{
			`open(own + "a", "w").write("x"); open(own + "a", "a").write("y"); assert open(own + "a").read() == "xy"`:  "ok",
			`os.makedirs(own + "b/c"); open(own + "b/c/d", "w"); os.chmod(own + "b/c/d", 0); shutil.rmtree(own + "b")`: "ok",
			`open(own + "e", "w"); os.rename(own + "e", own + "f"); open(own + "f"); os.remove(own + "f")`:             "ok",
			`open(own + "g", "w"); shutil.move(own + "g", "g"); open("g")`:                                             "ok",
			`os.open(folder, os.O_TMPFILE | os.O_RDWR)`:                                                                "ok",
			`open(own + "h", "x"); open(own + "h", "x")`:                                                               "EEXIST",
			`open(theirs)`:                                   "EACCES|ENOENT",
			`open(theirs, "r+")`:                             "EACCES|ENOENT",
			`os.remove(theirs)`:                              "EACCES|ENOENT",
			`os.chmod(theirs, 0)`:                            "EPERM|ENOENT",
			`os.rename(theirs, own + "i")`:                   "EACCES|ENOENT",
			`os.link(theirs, own + "j")`:                     "EACCES|ENOENT",
			`os.symlink(theirs, own + "k"); open(own + "k")`: "EACCES|ENOENT",
			`os.mkdir(own + "l"); open(own + "l/../" + os.path.basename(theirs))`: "EACCES|ENOENT",
		}.checkIn(t, thisKernel(), c, Policy{Tmp: true})
		c.Args = c.Args[:4:4]
		probes{
			`open(theirs, "w")`: "EACCES|ok",
			`open(own + "m", "w"); os.replace(own + "m", theirs)`: "EEXIST|ok",
			`open(own + "a")`: "ok",
		}.checkIn(t, thisKernel(), c, Policy{Tmp: true})
		probes{fmt.Sprintf("open(%q)", theirs+"-own-a"): "EACCES|ENOENT"}.check(t, thisKernel(), Policy{Tmp: true}, "")

		if err := c.Slot.Close(); err != nil {
			t.Error(err)
		}
		if left := must(filepath.Glob(theirs + "*")); len(left) != 1 || string(must(os.ReadFile(theirs))) != "theirs" {
			t.Errorf("got %v, want only %s as it was", left, theirs)
		}
	}
}

func TestForgetEmptiesTheTemporaryFolders(t *testing.T) {
	need(t, featureFiles, featureMetadata)
	c := shell(t, `for f in /tmp/$1 /dev/shm/$1; do [ -e $f ] && echo found; : >$f; done`, filepath.Base(anothersFile(t, "/tmp"))+"-own")
	c.Policy.Tmp = true
	wantOutput(t, c, "")
	wantOutput(t, c, "found\nfound\n")
	if err := c.Slot.Forget(); err != nil {
		t.Fatal(err)
	}
	wantOutput(t, c, "")
}

func TestRoomIsBoundedForAllFoldersTogether(t *testing.T) {
	needNamespaces(t)
	c := shell(t, `for f in a /tmp/a /dev/shm/a; do head -c 400000 /dev/zero >$f && echo fits; done; :`)
	c.Slot = newSlot(t, SlotOptions{Room: 1 << 20})
	c.Dir = filepath.Dir(writeFile(t, c.Slot.Dir()+"/work/a", ""))
	c.Policy.Write = []string{c.Dir}
	if c.Slot.Crowded() {
		t.Error("a new slot is crowded")
	}
	wantOutput(t, c, "fits\nfits\n")
	if !c.Slot.Crowded() {
		t.Error("a full slot is not crowded")
	}
}

func TestSlotShowsOnlyItsOwnProcesses(t *testing.T) {
	needNamespaces(t)
	wantOutput(t, shell(t, `cd /proc; all=([0-9]*); [ "${all[*]}" = $$ ] && echo alone; cat 1/cmdline 2>/dev/null; :`), "alone\n")
	for _, space := range []string{"ipc", "net", "mnt", "pid"} {
		link := "/proc/self/ns/" + space
		if got := strings.TrimSpace(string(run(t, shell(t, `readlink $1`, link)).Stdout)); got == "" || got == must(os.Readlink(link)) {
			t.Errorf("got %q, want another namespace than ours", got)
		}
	}
}

func TestACommandCannotKeepTheNextFromStarting(t *testing.T) {
	needNamespaces(t)
	c := shell(t, `echo started; for f in /tmp/*; do mv $f $f-moved; chmod 0 $f; done; chmod 0 /tmp /dev/shm /; :`)
	wantOutput(t, c, "started\n")
	wantOutput(t, c, "started\n")
}

func TestUnconfinedCommandsFindTheSlotsFiles(t *testing.T) {
	c := shell(t, `echo text > f`)
	wantOutput(t, c, "")
	c.Args, c.Policy = []string{"/bin/cat", c.Dir + "/f", writeFile(t, t.TempDir()+"/outside", "more")}, Policy{Off: true}
	wantOutput(t, c, "text\nmore")
}

func TestGrantsAreReachedByTheirLinks(t *testing.T) {
	root := t.TempDir()
	writeFile(t, root+"/versions/1/f", "text")
	for link, target := range map[string]string{"current": "versions/../latest", "latest": root + "/versions/1"} {
		if err := os.Symlink(target, filepath.Join(root, link)); err != nil {
			t.Fatal(err)
		}
	}
	c := shell(t, `cat "$1"`, root+"/current/f")
	c.Policy.Read = []string{root + "/current"}
	wantOutput(t, c, "text")
}

func TestCloseRemovesWhatWasMadeHardToRemove(t *testing.T) {
	c := python(t, "import os\nfor depth in range(2500):\n    os.mkdir('a'); os.chdir('a')\n    if depth < 99: os.chmod('..', 0)")
	wantOutput(t, c, "")
	if err := c.Slot.Close(); err != nil {
		t.Error(err)
	}
	if _, err := os.Lstat(c.Slot.dir); err == nil {
		t.Error("the slot's folder is still there")
	}
}

func TestWaitingForAProcessorIsNotWallTime(t *testing.T) {
	// All run on one processor, so the program gets a quarter of it at most.
	const pinned = "import os, time\nos.sched_setaffinity(0, {min(os.sched_getaffinity(0))})\n"
	for range 3 {
		startTalk(t, thisKernel(), python(t, pinned+"print()\nwhile time.process_time() < 20: pass")).line()
	}
	var excused time.Duration
	ctx := WithExcuse(t.Context(), func(waited time.Duration) { excused += waited })
	started := time.Now()
	r := must(Run(ctx, python(t, pinned+"while time.process_time() < 0.2: pass"), nil))
	took := time.Since(started)
	if r.Wall > took/2 || excused < took/4 {
		t.Errorf("of %v, %v counted and %v was excused", took, r.Wall, excused)
	}
}
