package sandbox

import (
	"fmt"
	"net"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func TestOtherProcessesAreOutOfReach(t *testing.T) {
	need(t, featureFiles, featureFilter, featureSignals)
	forEachABI(t, func(t *testing.T, k kernel) {
		other := startTalk(t, k, shell(t, `echo; read`))
		other.line()
		for _, pid := range []int{os.Getpid(), other.tree.first} {
			probes{
				`open(f"/proc/{pid}/environ").read()`:                              "EACCES|ENOENT",
				`open(f"/proc/{pid}/mem")`:                                         "EACCES|ENOENT",
				`open(f"/proc/{pid}/fd/0")`:                                        "EACCES|ENOENT",
				`os.readlink(f"/proc/{pid}/cwd")`:                                  "EACCES|ENOENT",
				`open(f"/proc/{pid}/oom_score_adj", "w")`:                          "EACCES|ENOENT",
				`os.kill(pid, 0)`:                                                  "EPERM|ESRCH",
				`os.kill(max(map(int, os.listdir(f"/proc/{pid}/task"))), 0)`:       "EPERM|ENOENT",
				`resource.prlimit(pid, resource.RLIMIT_CORE, (0, 0))`:              "EPERM",
				`os.setpriority(os.PRIO_PROCESS, pid, os.getpriority(0, pid))`:     "EPERM|ESRCH",
				`os.sched_setaffinity(pid, os.sched_getaffinity(pid))`:             "EPERM|ESRCH",
				fmt.Sprintf(`syscall(%d, pid, pid, 0)`, unix.SYS_TGKILL):           "EPERM|ESRCH",
				fmt.Sprintf(`os.killpg(%d, 0)`, other.tree.first):                  "EPERM|ESRCH",
				`os.nice(1); resource.setrlimit(resource.RLIMIT_NOFILE, (99, 99))`: "ok",
			}.check(t, k, Policy{}, fmt.Sprint("pid = ", pid))
		}
		probes{fmt.Sprintf(`syscall(%d, %d, %d, 0, 0)`, unix.SYS_PTRACE, unix.PTRACE_SEIZE, other.tree.first): "EPERM|ESRCH"}.check(t, k, Policy{}, "")
	})
}

func TestSignalsWorkWithinTheTree(t *testing.T) {
	forEachABI(t, func(t *testing.T, k kernel) {
		c := shell(t, `exec 2>&-
			sleep 60 & kill $!; wait $!; echo $?
			kill -0 $! || echo gone
			timeout 0.01 sleep 60; echo $?
			read group < <(setsid bash -c 'sleep 60 & echo $$'); kill -- -$group; echo $?`)
		if got, want := startTalk(t, k, c).rest(), "143\ngone\n124\n0\n"; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestRefereeRefusesASignalToEveryone(t *testing.T) {
	if got := new(tree).objection(-1); got != unix.EPERM {
		t.Errorf("got %v, want EPERM", got)
	}
}

func TestNetwork(t *testing.T) {
	need(t, featureNetwork)
	dir := t.TempDir()
	tcp, udp := must(net.Listen("tcp", "127.0.0.1:0")), must(net.ListenPacket("udp", "127.0.0.1:0"))
	abstract := fmt.Sprint("sandbox-test-", os.Getpid())
	for _, listener := range []interface{ Close() error }{
		tcp, udp, must(net.Listen("unix", dir+"/s")), must(net.ListenPacket("unixgram", dir+"/d")), must(net.Listen("unix", "@"+abstract)),
	} {
		t.Cleanup(func() { _ = listener.Close() })
	}
	toAbstract := fmt.Sprintf(`socket(AF_UNIX).connect("\0%s")`, abstract)
	outward := []string{
		fmt.Sprintf(`socket().connect(("127.0.0.1", %d))`, tcp.Addr().(*net.TCPAddr).Port),
		fmt.Sprintf(`socket(type=SOCK_DGRAM).sendto(b"a", ("127.0.0.1", %d))`, udp.LocalAddr().(*net.UDPAddr).Port),
		fmt.Sprintf(`socket(AF_UNIX).connect(%q)`, dir+"/s"),
		fmt.Sprintf(`socketpair(type=SOCK_DGRAM)[0].sendto(b"a", %q)`, dir+"/d"),
		toAbstract,
	}
	forEachABI(t, func(t *testing.T, k kernel) {
		closed, open := probes{`a, b = socketpair(); a.send(b"a"); b.recv(1)`: "ok"}, probes{}
		for _, probe := range outward {
			closed[probe], open[probe] = "EACCES", "ok"
		}
		if k.landlock >= abiUnixSockets {
			closed[toAbstract] = "EPERM|ECONNREFUSED"
			closed[`s = socket(AF_UNIX); s.bind("own"); s.listen(); socket(AF_UNIX).connect("own")`] = "ok"
		}
		closed.check(t, k, Policy{Write: []string{dir}}, "")
		open.check(t, k, Policy{Network: true, Read: []string{dir}}, "")
	})
}

func TestKernelStateIsClosed(t *testing.T) {
	need(t, featureFilter)
	call := func(number int, args string) string { return fmt.Sprintf("syscall(%d, %s)", number, args) }
	forEachABI(t, func(t *testing.T, k kernel) {
		// Each call is one that would fail differently, and harmlessly, without the filter.
		probes{
			call(unix.SYS_IO_URING_SETUP, "0, 0"):                                   "ENOSYS",
			call(unix.SYS_SHMGET, "0, 0, 0"):                                        "EPERM",
			call(unix.SYS_MQ_OPEN, "0, 0, 0, 0"):                                    "EPERM",
			call(unix.SYS_PTRACE, "0, 0, 0, 0"):                                     "EPERM",
			call(unix.SYS_KEYCTL, "-1"):                                             "EPERM",
			call(unix.SYS_UNSHARE, fmt.Sprint(unix.CLONE_NEWUSER|1)):                "EPERM",
			call(unix.SYS_PRLIMIT64, fmt.Sprint("0,", tagResource, ", 1 << 32, 0")): "EPERM",
			call(unix.SYS_SETRLIMIT, fmt.Sprint(tagResource, ", 0")):                "EPERM",
			`fcntl.ioctl(0, termios.TIOCSTI, b"a")`:                                 "EPERM",
		}.check(t, k, Policy{}, "")
	})
}

func TestProgramStartsWithoutPrivilegesOrInheritedSignalState(t *testing.T) {
	capabilities := 0
	if os.Geteuid() == 0 {
		capabilities = 1 << unix.CAP_DAC_OVERRIDE
	}
	c := Command{Slot: newSlot(t, SlotOptions{}), Args: []string{"/bin/grep", "-hE", "^(SigBlk|SigIgn|CapPrm|NoNewPrivs|1000$)", "/proc/self/status"}}
	wantOutput(t, c, fmt.Sprintf("SigBlk:\t%016x\nSigIgn:\t%016x\nCapPrm:\t%016x\nNoNewPrivs:\t1\n", 0, 0, capabilities))
	wantOutput(t, shell(t, `cat /proc/self/oom_score_adj; ulimit -Hc`), "1000\n0\n")
}
